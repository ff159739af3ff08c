"""Defaults for the contract in task.pxd."""


cdef class Task:
    cdef int start(self, void* state) except -1 nogil:
        raise NotImplementedError("start")

    cdef int is_final(self, const void* state) except -1 nogil:
        raise NotImplementedError("is_final")

    cdef int apply(self, const void* state, int move, void* successor) except -1 nogil:
        raise NotImplementedError("apply")

    cdef int permissible(self, const void* state, const int** moves) except -1 nogil:
        raise NotImplementedError("permissible")

    cdef int oracle(self, const void* state, const int** moves) except -1 nogil:
        raise NotImplementedError("oracle")

    cdef int prepare(self, const void** states, int n_states) except -1 nogil:
        return 0

    cdef int score(
        self, int number, const void* state, const int* moves, int n_moves, float* scores
    ) except -1 nogil:
        raise NotImplementedError("score")

    cdef int features(
        self, const void* state, int move, Delta delta, float amount
    ) except -1 nogil:
        raise NotImplementedError("features")

    cdef float cost(self, const void* state, int move) except -1 nogil:
        return 0

    cdef double loss(self, const Node* gold, const Node* predicted, int fork) except -1 nogil:
        cdef double total = 0
        while predicted.step > fork:
            total += self.cost(state_of(predicted.parent), predicted.move)
            predicted = predicted.parent
        return total

    cdef uint64_t signature(self, const void* state) except? 0 nogil:
        return 0

    cdef int output(self, const Node* last) except -1 nogil:
        raise NotImplementedError("output")
