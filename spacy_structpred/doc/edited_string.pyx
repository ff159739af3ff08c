"""Apply edits to a string, and map offsets between the old text and the new."""

from libcpp.vector cimport vector


class Whole(str):
    """New text that is never cut, even if it happens to be as long as the old."""

    __slots__ = ()


cdef struct Change:
    Py_ssize_t start, end  # In the original
    Py_ssize_t new_start, new_end
    bint is_letterwise


cdef class EditedString:
    """A stretch of text after `edits`, which are in order and do not overlap.

    Offsets in the original count `start` for its first character, and those in `text` count 0.
    However the original is cut, the texts of its parts join up to the whole:

    - an insertion, such as a mark, goes with the text before it;
    - a replacement that keeps its length, such as a word's true case, is cut letter by letter;
    - any other stays whole, and goes with the first character that it replaces.
    """

    cdef readonly str text
    cdef readonly Py_ssize_t start
    cdef vector[Change] _changes

    def __init__(self, str original not None, edits, Py_ssize_t start=0):
        cdef Py_ssize_t end = start + len(original), done = start, growth = -start
        cdef Py_ssize_t first, stop, place, size
        cdef list parts = []
        for first, stop, new in edits:
            if not (start < first and stop < end):
                if (share := share_of(first, stop, new, start, end)) is None:
                    continue
                first, stop, new = share
            parts.append(original[done - start : first - start])
            parts.append(new)
            place, size = first + growth, len(new)
            self._changes.push_back(
                Change(first, stop, place, place + size, is_letterwise(first, stop, new))
            )
            done, growth = stop, growth + size - (stop - first)
        parts.append(original[done - start :])
        self.text, self.start = "".join(parts), start

    def changes(self):
        """For each edit, its start and end in the original, and those in `text`."""
        return [(each.start, each.end, each.new_start, each.new_end) for each in self._changes]

    cpdef Py_ssize_t offset_of(self, Py_ssize_t offset):
        """Where an offset of the original has gone."""
        cdef size_t place = self._count_up_to(offset, old_start)
        if not place or offset == self.start:
            return offset - self.start
        cdef Change change = self._changes[place - 1]
        if offset >= change.end:
            return change.new_end + offset - change.end
        if offset == change.start or change.is_letterwise:
            return change.new_start + offset - change.start
        return change.new_end

    def part(self, Py_ssize_t start, Py_ssize_t end):
        """What has become of `doc.text[start:end]`."""
        return self.text[self.offset_of(start) : self.offset_of(end)]

    def can_cut(self, Py_ssize_t offset):
        """Not inside a replacement that stays whole."""
        cdef size_t place = self._count_up_to(offset, old_end)
        if place == self._changes.size():
            return True
        return offset <= self._changes[place].start or self._changes[place].is_letterwise

    def origin_of(self, Py_ssize_t start, Py_ssize_t end):
        """The offsets of the original that `text[start:end]` came from."""
        first = self._origin_of_character(start)[0]
        return first, self._origin_of_character(end - 1)[1] if start < end else first

    cdef tuple _origin_of_character(self, Py_ssize_t offset):
        cdef size_t place = self._count_up_to(offset, new_start)
        if not place:
            return self.start + offset, self.start + offset + 1
        cdef Change change = self._changes[place - 1]
        if offset < change.new_end and not change.is_letterwise:
            return change.start, change.end
        return change.end + offset - change.new_end, change.end + offset - change.new_end + 1

    cdef size_t _count_up_to(self, Py_ssize_t offset, Py_ssize_t (*key)(Change&) noexcept) noexcept:
        """As `bisect_right` of the changes."""
        cdef size_t low = 0, high = self._changes.size(), middle
        while low < high:
            middle = (low + high) // 2
            if offset < key(self._changes[middle]):
                high = middle
            else:
                low = middle + 1
        return low


cdef Py_ssize_t old_start(Change& change) noexcept:
    return change.start


cdef Py_ssize_t old_end(Change& change) noexcept:
    return change.end


cdef Py_ssize_t new_start(Change& change) noexcept:
    return change.new_start


cdef bint is_letterwise(Py_ssize_t start, Py_ssize_t end, new) except -1:
    return len(new) == end - start and (type(new) is str or not isinstance(new, Whole))


cdef tuple share_of(Py_ssize_t first, Py_ssize_t stop, new, Py_ssize_t start, Py_ssize_t end):
    """The part of an edit that goes to the stretch from `start` to `end`, or None."""
    if first == stop:
        return (first, stop, new) if first == end > start or first == start == 0 < end else None
    cdef Py_ssize_t own_first = max(first, start), own_stop = min(stop, end)
    if own_first >= own_stop:
        return None
    if is_letterwise(first, stop, new):
        return own_first, own_stop, new[own_first - first : own_stop - first]
    return own_first, own_stop, new if first == own_first else ""
