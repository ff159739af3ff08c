"""Which nouns do which verbs, as raw text shows it: phones cost money, and committees vote.

A *slot* is a place in a sentence, such as the subject of `cost`. Nouns and slots have short
vectors, whose product says how much likelier than usual that noun is in that slot.
"""

cimport cython
from libc.stdint cimport int8_t, uint32_t
from libc.string cimport memcpy

from spacy_structpred.hashing cimport atom_of
from spacy_structpred.tasks.coref.mentions.description cimport (
    MEANING_SIZE,
    MEANING_STEPS,
    NAME,
    PRONOUN,
    Atoms,
    Mention,
    Mentions,
)
from spacy_structpred.tasks.coref.mentions.tree cimport IS_SURE, NO_NAME
from spacy_structpred.text.sorted_hashes cimport first_place

import numpy as np

WIDTH, STEPS = MEANING_SIZE, MEANING_STEPS


@cython.final
cdef class Affinities:
    """`keys` are sorted, and `vectors` has a row for each. Nouns and slots share the table."""

    cdef readonly object keys, vectors
    cdef const uint32_t[::1] key_view
    cdef const int8_t[:, ::1] vector_view

    def __init__(self, keys, vectors):
        if not len(keys) or vectors.shape != (len(keys), MEANING_SIZE):
            raise ValueError("There must be a vector for each key.")
        self.key_view = self.keys = keys
        self.vector_view = self.vectors = vectors

    def describe(self, Mentions mentions not None):
        """Give each pronoun the vector of its slot, and each other mention that of its noun."""
        cdef Mention* mention
        cdef Py_ssize_t i, place, n_keys = len(self.keys)
        cdef uint32_t key
        with nogil:
            for i in range(<Py_ssize_t>mentions.items.size()):
                mention = &mentions.items[i]
                if mention.atoms.kind == PRONOUN:
                    key = slot_key(&mention.atoms)
                else:
                    key = noun_key(&mention.atoms)
                place = first_place(&self.key_view[0], n_keys, key)
                if place < n_keys and self.key_view[place] == key:
                    memcpy(mention.meaning, &self.vector_view[place, 0], MEANING_SIZE)

    def save(self, file):
        file.arrays.update(affinity_keys=self.keys, affinities=self.vectors.ravel())

    @staticmethod
    def load(file):
        """None, if the file has none."""
        if "affinities" not in file.arrays:
            return None
        vectors = file.array("affinities", np.int8).reshape(-1, MEANING_SIZE)
        return Affinities(file.array("affinity_keys", np.uint32), vectors)


def keys_of(const uint32_t[:, ::1] atoms):
    """For each row of MENTION_COLUMNS, the key of its noun and that of its slot."""
    if atoms.shape[1] * sizeof(uint32_t) != sizeof(Atoms):
        raise ValueError("These are not the atoms of mentions.")
    keys = np.empty((2, len(atoms)), np.uint32)
    cdef uint32_t[::1] nouns = keys[0], slots = keys[1]
    cdef Py_ssize_t i
    for i in range(len(atoms)):
        nouns[i] = noun_key(<const Atoms*>&atoms[i, 0])
        slots[i] = slot_key(<const Atoms*>&atoms[i, 0])
    return keys


cdef inline uint32_t noun_key(const Atoms* atoms) noexcept nogil:
    """All names of one type are one noun."""
    cdef uint32_t name_type = atoms.name_type & ~IS_SURE
    return atom_of(name_type, 0) if atoms.kind == NAME and name_type > NO_NAME else atoms.head


cdef inline uint32_t slot_key(const Atoms* atoms) noexcept nogil:
    return atom_of(atoms.governor, atom_of(atoms.label, atoms.marker))
