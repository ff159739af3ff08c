"""Loops over tokens that `Doc.from_array` does slowly."""


def set_morphs(doc, list morphs, const long long[::1] choices):
    """Give token i `morphs[choices[i]]`, or with -1 the last of them."""
    cdef Py_ssize_t i
    for i in range(choices.shape[0]):
        doc[i].morph = morphs[choices[i] if choices[i] >= 0 else len(morphs) - 1]
