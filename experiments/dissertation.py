"""Settings that switch off every departure from the dissertation."""

from typing import Any

METHODS = ("early", "max_violation", "latest", "laso", "dlaso")
SEARCH: dict[str, Any] = {
    "beam_threshold": None,
    "merge_states": False,
    "train_margin": 0.0,
    "feature_dropout": 0.0,
    "step_damping": 0.0,
}
PARSER = SEARCH | {"labels_in_beam": True}
JOINT_PARSER = PARSER | {"piece_sentences": 0, "boundary_timing": "early"}
COREF = SEARCH | {
    "piece_mentions": 0,
    "n_antecedents": 20,
    "constraints": False,
    "group_names": False,
    "false_link_cost": 1.5,
    "missed_link_cost": 1.0,
    "wrong_link_cost": 1.0,
}
# What section 3.3.3 says of its clusters: their size, start, shape and syntactic context.
CLUSTER_FEATURES = [
    "m.{kind,type,form} + cluster.{size,start,shape}",
    "m.kind + match + cluster.{size,shape}",
    "m.type + cluster.{latest_path,grand_form,grand_head}",
]


def search(method: str, width: int) -> dict[str, Any]:
    return {"update_method": method, "beam_width": width, "train_beam_width": width}


COREF_SEARCH = search("dlaso", 20) | {
    name: COREF[name] for name in ("beam_threshold", "merge_states", "n_antecedents")
}
COREF_TRAINING = {
    name: value
    for name, value in COREF.items()
    if name in ("train_margin", "feature_dropout", "piece_mentions") or name.endswith("_cost")
}
