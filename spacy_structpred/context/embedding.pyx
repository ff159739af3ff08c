"""The network's input: each word's vector, from its spelling and its place."""

cimport cython
from libc.stdint cimport int16_t

from spacy_structpred.hashing cimport combine

from spacy_structpred.context.layout import INPUT_ATOMS, N_PLACES
from spacy_structpred.text.spelling import SPELLING_COLUMNS

cdef enum:
    WIDEST = 512

MAX_WIDTH = WIDEST
# The table's numbers are in these steps, which are twice those of a unit.
STEPS_IN_ONE = 64


@cython.final
cdef class Embedding:
    def __init__(self, known, const int8_t[:, ::1] vectors not None):
        """`known` has the values of each of INPUT_ATOMS that have a row, in the order of the rows.

        The rows of `vectors` are those of the places, and then for each atom that of the unknown
        values and those of the known.
        """
        cdef const uint32_t[::1] values
        cdef int i, row = N_PLACES
        self.vectors, self.width = vectors, vectors.shape[1]
        n_rows = N_PLACES + sum([len(each) + 1 for each in known])
        if len(known) != len(INPUT_ATOMS) or len(vectors) != n_rows or self.width > WIDEST:
            raise ValueError("its vectors do not match its vocabulary")
        for name, values in zip(INPUT_ATOMS, known):
            n_slots = 2 << int(len(values)).bit_length()
            column = SPELLING_COLUMNS.index(name)
            self.atoms.push_back(AtomRows(column, row, self.slots.size(), n_slots - 1))
            self.slots.resize(self.slots.size() + n_slots)
            for i in range(len(values)):
                self.slot_of(&self.atoms.back(), values[i])[0] = Slot(values[i], row + 1 + i)
            row += 1 + len(values)

    cdef Slot* slot_of(self, const AtomRows* atom, uint32_t value) noexcept nogil:
        """The slot that has the value, or else an empty one. The values are hashes already."""
        cdef Slot* slots = &self.slots[atom.first_slot]
        cdef uint32_t place = value & atom.slot_mask
        while slots[place].row and slots[place].value != value:
            place = (place + 1) & atom.slot_mask
        return &slots[place]

    cdef void write(self, const uint32_t* spelling, int place, uint8_t* units) noexcept nogil:
        cdef int16_t[WIDEST] sums
        cdef const int8_t* row = &self.vectors[place, 0]
        cdef int i, width = self.width
        for i in range(width):
            sums[i] = row[i]
        for atom in self.atoms:
            i = self.slot_of(&atom, spelling[atom.column]).row
            row = &self.vectors[i if i else atom.unknown_row, 0]
            for i in range(width):
                sums[i] += row[i]
        for i in range(width):
            units[i] = min(max(128 + 2 * sums[i], 0), 255)

    cdef uint64_t key_of(self, const uint32_t* spelling, int place) noexcept nogil:
        """A hash of all that `write` reads."""
        cdef uint64_t key = combine(0, place)
        for atom in self.atoms:
            key = combine(key, spelling[atom.column])
        return key
