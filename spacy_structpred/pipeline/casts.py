"""Which rows of a user's cast hold for a Doc."""

import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from unicodedata import normalize

from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID
from spacy_structpred.doc.referents.phrases import one_line
from spacy_structpred.tasks.coref.characters.cast import Cast, CastRow
from spacy_structpred.tasks.coref.rules.rules import Rules


class RulesByDocument:
    """A table of one document holds for any Doc. One of several gives each Doc its own rows, and
    those without a document. A Doc without an id gets all.
    """

    def __init__(self, rules: Rules, rows: Sequence[CastRow] = ()) -> None:
        self._rules, self._rows = rules, rows
        self._numbers: dict[str, list[int]] = defaultdict(list)
        for number, row in enumerate(rows):
            self._numbers[_key(row.document)].append(number)
        self._shared = self._numbers.pop("", [])
        self._latest: tuple[str | None, Rules] | None = None

    def for_doc(self, doc: Doc) -> Rules:
        if not self._rows:
            return self._rules
        has_own_rows = len(self._numbers) > 1 and DOC_ID in doc.user_data
        document = str(doc.user_data[DOC_ID]) if has_own_rows else None
        latest = self._latest  # Another thread may replace it.
        if not latest or latest[0] != document:
            latest = self._latest = document, replace(self._rules, cast=self._cast(document))
        return latest[1]

    def _cast(self, document: str | None) -> Cast:
        if document is None:
            return Cast(self._rows)
        numbers = sorted([*self._numbers.get(_key(document), ()), *self._shared])
        if not numbers:
            warnings.warn(
                f"The cast has no row for the document {document!r}. A row whose `document` is "
                "empty holds for all documents.",
                stacklevel=2,
            )
        return Cast([self._rows[number] for number in numbers])


def _key(document: str) -> str:
    """A spreadsheet gives a typed name a capital, and macOS takes the accents of files apart."""
    return normalize("NFC", one_line(document)).casefold()
