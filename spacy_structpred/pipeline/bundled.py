"""Load the English pipeline that comes with the package."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.util import dict_to_dot, load_model_from_path, registry

from spacy_structpred.lang import language_of
from spacy_structpred.storage import bundle

_WITHOUT_RULES = "structpred.TokenizerWithoutRules.v1"


@registry.tokenizers(_WITHOUT_RULES)
def _tokenizer_without_rules() -> Callable[[Language], Tokenizer]:
    """A stand-in while the pipeline loads, so that the special cases are tokenized only once."""
    return lambda nlp: Tokenizer(nlp.vocab)


def load(**overrides: Any) -> Language:
    """What `spacy.load("spacy_structpred")` calls."""
    # The tokenizer is made from spaCy's own rules, so the folder has none.
    exclude = overrides.pop("exclude", [])
    exclude = [exclude] if isinstance(exclude, str) else list(exclude)
    config = dict_to_dot(overrides.pop("config", {}), for_overrides=True)
    is_ours = not any(key.startswith(("nlp.tokenizer", "nlp.lang")) for key in config)
    if is_ours:
        config["nlp.tokenizer"] = {"@tokenizers": _WITHOUT_RULES}
    folder = bundle.DEFAULT.folder
    nlp = load_model_from_path(folder, exclude=[*exclude, "tokenizer"], config=config, **overrides)
    if is_ours:
        nlp.config["nlp"]["tokenizer"] = {"@tokenizers": "spacy.Tokenizer.v1"}
    language_of(nlp).extend_tokenizer(nlp)
    return nlp
