"""The tokenizer of the training configs, which must name one but serve every language."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry


@registry.tokenizers("structpred.LanguageTokenizer.v1")
def make_language_tokenizer() -> Callable[[Language], Any]:
    """Whichever tokenizer spaCy has for `nlp.lang`."""

    def create(nlp: Language) -> Any:
        default = nlp.default_config["nlp"]["tokenizer"]
        return registry.resolve({"tokenizer": default})["tokenizer"](nlp)

    return create
