"""What the context model says of each word. hints.pxd explains the fields."""

import numpy as np

cdef Hint sample
HINT = np.asarray(<Hint[:1]>&sample).dtype
LOGIT, LARGEST_LEAD = STEPS_IN_LOGIT, LARGEST_SCORE


cdef const Hint* first_of(hints, Py_ssize_t n_words) except? NULL:
    """The memory of an array of HINT. There is none for None, or for no words."""
    if hints is None or not n_words:
        return NULL
    if hints.dtype != HINT or hints.shape != (n_words,):
        raise ValueError("There must be a hint for each word.")
    # Cython takes several times as long to check a view of structs.
    cdef const int8_t[::1] memory = hints.view(np.int8)
    return <const Hint*>&memory[0]
