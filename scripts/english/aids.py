"""Change the aids of the bundled coreference, from which each new model copies its own."""

from dataclasses import replace
from typing import Any

from spacy_structpred.pipeline.stored_model import bundled_model
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.storage.bundle import DEFAULT
from spacy_structpred.tasks.coref.model import Resolver

COMPONENT = "latent_coref"


def bundle_aids(**aids: Any) -> None:
    model = bundled_model(DEFAULT, COMPONENT, Resolver)
    model.aids = replace(model.aids, **aids)
    write_bytes(DEFAULT.model_path(COMPONENT), model.to_bytes())
