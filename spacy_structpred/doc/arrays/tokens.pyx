"""Loops over tokens that `Doc.from_array` does slowly."""


def set_morphs(docs, list morphs, const long long[::1] choices):
    """Give token i of all the Docs together `morphs[choices[i]]`, or with -1 the last of them."""
    cdef Py_ssize_t i = 0
    if sum(map(len, docs)) != choices.shape[0]:
        raise ValueError("There must be a choice for each token.")
    for doc in docs:
        for token in doc:
            token.morph = morphs[choices[i] if choices[i] >= 0 else len(morphs) - 1]
            i += 1
