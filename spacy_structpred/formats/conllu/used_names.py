"""The ids that a file has used, without a string for each."""

import re
from array import array
from itertools import filterfalse

_DOCUMENT_STEM = re.compile(r"d([1-9][0-9]{0,17})-s")
_MOST_DIGITS = 18


class UsedNames:
    """Names that count up from 1, as `e1` and `e2` do, are kept as their stem and their count."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}
        self._others: set[str] = set()

    def claim(self, name: str) -> bool:
        """Use it, and say whether it was free."""
        digits = name[len(name.rstrip("0123456789")) :].lstrip("0")
        if name in self._others:
            return False
        if 0 < len(digits) <= _MOST_DIGITS:
            stem, number = name.removesuffix(digits), int(digits)
            count = self._count(stem)
            if number <= count:
                return False
            if number == count + 1:
                self._counts[stem] = number
                return True
        self._others.add(name)
        return True

    def fresh(self, stem: str, n_names: int) -> list[str]:
        """Use the first that are free. The stem must not end in a digit."""
        names: list[str] = []
        count = self._count(stem)
        while n_missing := n_names - len(names):
            tried = [f"{stem}{number}" for number in range(count + 1, count + n_missing + 1)]
            names += filterfalse(self._others.__contains__, tried)
            count += n_missing
        self._counts[stem] = count
        return names

    def _count(self, stem: str) -> int:
        return self._counts.get(stem, 0)


class SentenceIds(UsedNames):
    """Each document has a stem of its own, so the counts of the finished ones go into an array.

    Those four bytes a document cannot be spared: a later input may have any of these ids.
    """

    def __init__(self) -> None:
        super().__init__()
        self._finished = array("I")
        self._stem = "d1-s"

    def fresh_ids(self, n_sentences: int) -> list[str]:
        return self.fresh(self._stem, n_sentences)

    def end_document(self) -> None:
        self._finished.append(self._counts.pop(self._stem, 0))
        self._stem = f"d{len(self._finished) + 1}-s"

    def _count(self, stem: str) -> int:
        if stem != self._stem and stem not in self._counts:
            document = _DOCUMENT_STEM.fullmatch(stem)
            if document and int(document[1]) <= len(self._finished):
                return self._finished[int(document[1]) - 1]
        return self._counts.get(stem, 0)
