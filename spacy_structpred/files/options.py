from dataclasses import dataclass, field
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.tokenizer_cache import fill_cache
from spacy_structpred.doc.tokenizing import Tokenizer, split_at_whitespace, tokenize_as_composed
from spacy_structpred.files.limits import MAX_LENGTH, too_long
from spacy_structpred.files.source import ErrorHandler, raise_error


def flag(default: Any, help: str, metavar: str | None = None) -> Any:
    """A field that the `structpred` command offers as a flag too."""
    return field(default=default, metadata={"help": help, "metavar": metavar})


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """The keywords that the readers take. Each heeds those that apply to its format."""

    encoding: str | None = flag(None, "Of input that is not Unicode, such as cp1252.")
    tokenized: bool = flag(False, "Split words at whitespace only.")
    speaker_lines: bool = flag(False, "Read `Agent: ...` as the start of a turn.")
    pause: float | None = flag(None, "End sentences at pauses.", "SECONDS")
    text_column: str | None = flag(
        None, "The column or the field of a record that has its text.", "NAME"
    )
    max_length: int = flag(MAX_LENGTH, "Of a document, in characters.", "N")
    gold: bool = True  # Records are annotated data, so that other tools' fields are read too.
    on_error: ErrorHandler = raise_error

    def tokenizer(self, nlp: Language) -> Tokenizer:
        """Not `nlp.make_doc`, which refuses long texts for the sake of neural components."""

        def tokenize(text: str) -> Doc:
            if len(text) > self.max_length:
                raise ValueError(too_long(self.max_length))
            if self.tokenized:
                return split_at_whitespace(text, nlp.vocab)
            fill_cache(nlp, text)
            return tokenize_as_composed(text, nlp.tokenizer)

        return tokenize
