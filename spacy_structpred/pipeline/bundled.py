"""Load the English pipeline that comes with the package."""

from typing import Any

from spacy.language import Language
from spacy.util import load_model_from_path

from spacy_structpred.lang import language_of
from spacy_structpred.storage import bundle


def load(**overrides: Any) -> Language:
    """What `spacy.load("spacy_structpred")` calls."""
    # The tokenizer is made from spaCy's own, so the folder has none.
    exclude = overrides.pop("exclude", [])
    exclude = [exclude] if isinstance(exclude, str) else list(exclude)
    nlp = load_model_from_path(bundle.DEFAULT.folder, exclude=[*exclude, "tokenizer"], **overrides)
    language_of(nlp).extend_tokenizer(nlp)
    return nlp
