"""Tell which span groups of a Doc were added, removed, replaced or resized."""

from cpython.dict cimport PyDict_Next
from cpython.object cimport PyObject
from libcpp.vector cimport vector


cdef class GroupSizes:
    """It is compiled because each look-up of a cluster goes through all groups."""

    cdef list keys, groups
    cdef vector[Py_ssize_t] sizes

    def __init__(self, dict groups not None):
        self.keys, self.groups = list(groups), list(groups.values())
        self.sizes = [len(group) for group in self.groups]

    def changed_keys(self, dict groups not None):
        """Also those that have only moved, because a key before them has gone."""
        cdef list changed = []
        cdef Py_ssize_t place = 0, i = 0, n_known = len(self.keys)
        cdef PyObject* key
        cdef PyObject* group
        while PyDict_Next(groups, &place, &key, &group):  # It counts no references.
            if i >= n_known:
                changed.append(<object>key)
            elif (
                key != <PyObject*>self.keys[i]
                or group != <PyObject*>self.groups[i]
                or len(<object>group) != self.sizes[i]
            ):
                changed += [<object>key, self.keys[i]]
            i += 1
        return changed + self.keys[i:]
