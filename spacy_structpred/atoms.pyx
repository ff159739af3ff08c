"""Derive the names and the order of atoms from the struct that holds them.

Cython hands a struct to Python as a dict of its fields. The field `word` of the field `s0` is
then the atom `s0.word`. A field whose name starts with `_` adds nothing to the name, and a
final `_` is dropped, so that an atom may be called `class`.
"""

from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

cdef vector[uint32_t] positions


cdef const void* numbered(size_t size) except NULL:
    while positions.size() * sizeof(uint32_t) < size:
        positions.push_back(positions.size())
    return positions.data()


def names_of(struct):
    """The atoms of a `numbered` struct, in the order in which they lie in memory."""
    return tuple(_paths_by_name(struct))


def sources_of(struct, sources):
    """For each of `names_of(struct)`, the mask of the sources that its value depends on.

    `sources` has masks by field, such as `s0._word`. An atom gets that of the innermost
    such field that it is in.
    """
    masks = {}
    for name, path in _paths_by_name(struct).items():
        fields = [".".join(path[:depth]) for depth in range(len(path), 0, -1)]
        given = [sources[field] for field in fields if field in sources]
        if not given:
            raise TypeError(f"The atom {name} has no sources.")
        masks[name] = given[0]
    return masks


def _paths_by_name(struct):
    paths = {}
    for path, position in _fields(struct, ()):
        name = ".".join([field.rstrip("_") for field in path if not field.startswith("_")])
        if name in paths:
            raise TypeError(f"Two fields are both the atom {name}.")
        if position != len(paths):
            raise TypeError(f"The atom {name}, or the one before it, is no uint32_t.")
        paths[name] = path
    return paths


def _fields(struct, outer):
    for field, value in struct.items():
        if isinstance(value, dict):
            yield from _fields(value, (*outer, field))
        else:
            yield (*outer, field), value
