"""Settings that switch off every departure from the dissertation."""

from typing import Any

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


def search(method: str, width: int) -> dict[str, Any]:
    return {"update_method": method, "beam_width": width, "train_beam_width": width}
