"""Put the student's pipeline together, with the teacher's tokenizer and names."""

from collections.abc import Mapping, Sequence
from typing import Any

from spacy.language import Language
from spacy.util import load_model_from_config

from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.stored_model import Private, StoredModel
from spacy_structpred.storage.bundle import LAYERS, TREES
from spacy_structpred.training.distilling.roles import RULER, Role
from spacy_structpred.training.finishing import edition_of, finished
from spacy_structpred.training.recipes import copy_tokenizer

_SETTINGS_OF_TOKENS = "lang", "tokenizer", "before_creation", "after_creation"


def blank_like(teacher: Language) -> Language:
    """It has neither the components nor the vectors."""
    settings = teacher.config.interpolate()["nlp"]
    config = {"nlp": {name: settings[name] for name in _SETTINGS_OF_TOKENS}}
    nlp = load_model_from_config(config, auto_fill=True)
    copy_tokenizer(teacher, nlp)
    nlp.vocab.lookups = teacher.vocab.lookups  # They give the words' norms.
    return nlp


def assemble(nlp: Language, roles: Sequence[Role], trained: Mapping[str, PerceptronPipe]) -> None:
    models = {factory: finished(pipe.task_model, factory) for factory, pipe in trained.items()}
    private = {}
    if all(layer in models for layer in LAYERS) and not trained[TREES].settings.trivial_trees:
        # Then each component works also where those before it are disabled, as spaCy's do.
        edition = f"{nlp.lang}:{edition_of(models.values())}"
        for model in models.values():
            model.edition = edition
        private = {layer: Private(models[layer], trained[layer].settings) for layer in LAYERS}
    for role in roles:
        component: Any = nlp.add_pipe(role.factory, role.name, config=role.settings)
        if role.factory == RULER:
            # The others have learned the teacher's rules. Without any rule, spaCy would warn.
            component.add([[{"IS_SPACE": True}]], {"TAG": "_SP", "POS": "SPACE"})
        else:
            component.adopt(StoredModel(models[role.factory], private))
    for role in roles:
        if not role.is_enabled:
            nlp.disable_pipe(role.name)
