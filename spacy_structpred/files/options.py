from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.tokenizing import Tokenizer, split_at_whitespace, tokenize_as_composed
from spacy_structpred.files.limits import MAX_LENGTH, too_long
from spacy_structpred.files.source import ErrorHandler, raise_error


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """The keywords that the readers take. Each heeds those that apply to its format."""

    encoding: str | None = None
    tokenized: bool = False  # Words are split at whitespace, and nowhere else.
    speaker_lines: bool = False  # A line that starts like `Agent: ` starts a turn.
    pause: float | None = None  # A silence of this many seconds ends a sentence.
    text_column: str | None = None  # The column or the field of a record that has its text.
    max_length: int = MAX_LENGTH  # Of a document's text, in characters.
    gold: bool = True  # Records are annotated data, so that other tools' fields are read too.
    on_error: ErrorHandler = raise_error

    def tokenizer(self, nlp: Language) -> Tokenizer:
        """Not `nlp.make_doc`, which refuses long texts for the sake of neural components."""

        def tokenize(text: str) -> Doc:
            if len(text) > self.max_length:
                raise ValueError(too_long(self.max_length))
            if self.tokenized:
                return split_at_whitespace(text, nlp.vocab)
            return tokenize_as_composed(text, nlp.tokenizer)

        return tokenize
