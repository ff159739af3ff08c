"""Find the edits that fit a word."""

cimport cython

from spacy_structpred.hashing cimport combine
from spacy_structpred.tasks.lemmas.letters cimport with_letters


@cython.final
cdef class CompiledEdit:
    def __init__(self, str old not None, str new not None, bint is_general):
        self.old, self.new, self.is_general = old, new, is_general
        key = combine(with_letters(0, old, 0, len(old)), 0)
        self.atom = with_letters(key, new, 0, len(new)) >> 32


@cython.final
cdef class RuleIndex:
    """It is made of Rules as they are, and does not follow them when they grow."""

    def __init__(self, rules):
        starts = _compile([rule.start for rule in rules.numbers], rules.starts.general)
        ends = _compile([rule.end for rule in rules.numbers], rules.ends.general)
        self.rules = [(starts[rule.start], ends[rule.end]) for rule in rules.numbers]
        self.starts = _by_old(starts, rules.starts.general)
        self.ends = _by_old(ends, rules.ends.general)
        self.longest_start, self.longest_end = max(map(len, self.starts)), max(map(len, self.ends))

    cdef list starts_for(self, str word):
        cdef list edits = []
        cdef int length
        for length in range(min(self.longest_start, len(word) - 1) + 1):
            if (found := self.starts.get(word[:length])) is not None:
                edits.extend(found)
        return edits

    cdef list ends_for(self, str word):
        cdef list edits = []
        cdef int length
        for length in range(min(self.longest_end, len(word) - 1) + 1):
            if (found := self.ends.get(word[len(word) - length:])) is not None:
                edits.extend(found)
        return edits


def _compile(edits, general):
    return {edit: CompiledEdit(*edit, edit in general) for edit in {*edits, *general}}


def _by_old(compiled, general):
    by_old = {}
    for edit in sorted(general):
        by_old.setdefault(edit.old, []).append(compiled[edit])
    return by_old
