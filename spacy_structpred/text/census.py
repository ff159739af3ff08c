"""Count words over a corpus that arrives in batches, and arrives again in every epoch."""

from collections.abc import Hashable, Mapping

import numpy as np

from spacy_structpred.text.lexicon import Lexicon


class Census:
    """Each document counts once, so `lexicon` does not depend on how the corpus was batched.

    `merge` says how the counts are combined with those of `start`, a lexicon that was loaded.
    """

    def __init__(self, start: Lexicon | None = None, merge: np.ufunc = np.add) -> None:
        self.lexicon = self._start = start or Lexicon()
        self._merge = merge
        self._counted = Lexicon()
        self._shares: dict[Hashable, Lexicon] = {}
        self._held_out: dict[Hashable, Lexicon] = {}

    def __contains__(self, document: Hashable) -> bool:
        return document in self._shares

    def add(self, shares: Mapping[Hashable, Lexicon]) -> None:
        """`shares` has the counts of each document. One that was added before is skipped."""
        new = {
            document: share for document, share in shares.items() if document not in self._shares
        }
        if new:
            self._shares |= new
            self._counted = Lexicon.total([self._counted, *new.values()])
            self.lexicon = self._start.merged(self._counted, self._merge)
            self._held_out.clear()

    def share_of(self, document: Hashable) -> Lexicon:
        return self._shares[document]

    def held_out_words(self, document: Hashable) -> Lexicon:
        """The counts of the document's own words, as if it had never been counted."""
        if document not in self._held_out:
            self._held_out[document] = self.lexicon.without(self._shares[document])
        return self._held_out[document]
