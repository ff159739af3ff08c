"""Beam search (Björkelund 2019, algorithm 2.2). Greedy search is a beam of one."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY

from spacy_structpred.task cimport state_of

from spacy_structpred.threads import raise_if_cancelled

cdef enum:
    # Candidates between two looks at Ctrl-C: some hundredths of a second.
    WORK_BETWEEN_CHECKS = 200000


cdef inline bint ranks_above(const Candidate& a, const Candidate& b) noexcept nogil:
    """Ties go to the better parent and then the lower move, on every platform."""
    if a.score != b.score:
        return a.score > b.score
    return a.parent < b.parent or (a.parent == b.parent and a.move < b.move)


cdef inline void sift_down(Candidate* heap, int size, int at) noexcept nogil:
    cdef Candidate moving = heap[at]
    cdef int child = 2 * at + 1
    while child < size:
        child += child + 1 < size and ranks_above(heap[child + 1], heap[child])
        if not ranks_above(heap[child], moving):
            break
        heap[at] = heap[child]
        at, child = child, 2 * child + 1
    heap[at] = moving


cdef inline float largest(const float* scores, int n_scores) noexcept nogil:
    """From both ends at once, so that no comparison waits for the one before it."""
    cdef float front = -INFINITY, back = -INFINITY
    cdef int i
    for i in range((n_scores + 1) // 2):
        front, back = max(scores[i], front), max(scores[n_scores - 1 - i], back)
    return max(front, back)


cdef inline int first_to_reach(
    double floor, double base, const float* scores, int start, int end
) noexcept nogil:
    while start < end and not base + scores[start] >= floor:
        start += 1
    return start


@cython.final
cdef class Beam:
    """A search of one task.

    It keeps the `width` best states that score within `threshold` of the best one and,
    with `merges`, only the best of those that the task calls equivalent.
    """

    def __init__(
        self,
        Task task not None,
        int width,
        threshold=None,
        bint merges=False,
        bint gold_only=False,
        NodePool pool=None,
    ):
        if width < 1:
            raise ValueError(f"A beam holds at least one state, not {width}.")
        self.task, self.width, self.gold_only = task, width, gold_only
        self.threshold = INFINITY if threshold is None else threshold
        self.merges = merges and width > 1
        self.pool = NodePool(task) if pool is None else pool

    def decode(self):
        """Give the task its best path as output."""
        cdef Node* start
        with nogil:
            start = self.pool.start()
            self.task.output(self.run(start))
            self.pool.release(start)

    def ranked_outputs(self):
        """Give the task each finished path in turn, best first, and yield its score."""
        cdef size_t rank
        self.absolute_scores = True
        with nogil:
            self.run(self.pool.start())
        for rank in range(self.finals.size()):
            self.task.output(self.finals[rank])
            yield self.finals[rank].score

    cdef Node* run(self, Node* seed) except NULL nogil:
        self.reset(seed)
        while not self.agenda.empty():
            self.advance()
        return self.finals[0]

    cdef int reset(self, Node* seed) except -1 nogil:
        seed.n_references += 1
        for node in self.agenda:
            self.pool.release(node)
        for node in self.finals:
            self.pool.release(node)
        self.agenda.clear()
        self.finals.clear()
        if self.task.is_final(state_of(seed)):
            self.finals.push_back(seed)
        else:
            self.agenda.push_back(seed)
        return 0

    cdef int advance(self) except -1 nogil:
        """Replace the agenda by its best successors."""
        self.propose()
        self.select()
        for node in self.agenda:
            self.pool.release(node)
        self.agenda.clear()
        for node in self.latest:
            if self.task.is_final(state_of(node)):
                self.add_final(node)
            else:
                self.agenda.push_back(node)
        if self.agenda.empty() and self.finals.empty():
            raise ValueError("The search is stuck: no move is allowed, and no state is final.")
        if self.work > WORK_BETWEEN_CHECKS:
            self.work = 0
            with gil:
                PyErr_CheckSignals()
                raise_if_cancelled()
        return 0

    cdef int list_moves(self, const Node* node, const int** moves) except -1 nogil:
        if self.gold_only:
            return self.task.oracle(state_of(node), moves)
        return self.task.permissible(state_of(node), moves)

    cdef int propose(self) except -1 nogil:
        """List the moves within the threshold, without making their states."""
        cdef const int* moves
        cdef const Node* node
        cdef int parent, n_moves
        cdef double floor = -INFINITY
        self.candidates.clear()
        self.work += 1
        # A lone state with a lone move has no rival, so its score does not matter.
        if self.agenda.size() == 1 and self.finals.empty() and not self.absolute_scores:
            if self.list_moves(self.agenda[0], &moves) == 1:
                self.candidates.push_back(Candidate(self.agenda[0].score, 0, moves[0]))
                return 0

        self.states.clear()
        for node in self.agenda:
            self.states.push_back(state_of(node))
        self.task.prepare(self.states.data(), self.states.size())
        self.n_states += self.states.size()
        for parent in range(<int>self.agenda.size()):
            node = self.agenda[parent]
            n_moves = self.list_moves(node, &moves)
            self.had_choice |= n_moves > 1
            self.work += n_moves
            if <int>self.scores.size() < n_moves:
                self.scores.resize(n_moves)
            self.task.score(parent, state_of(node), moves, n_moves, self.scores.data())
            if node == self.gold_node and self.margin:
                self.add_with_margins(parent, moves, n_moves)
            else:
                floor = self.add_candidates(parent, moves, n_moves, floor)
        return 0

    cdef double add_candidates(
        self, int parent, const int* moves, int n_moves, double floor
    ) except? -1 nogil:
        """Add the scored moves that reach the floor, and return it. It rises with the best one."""
        cdef const float* scores = self.scores.data()
        cdef double base = self.agenda[parent].score
        cdef double reach = self.threshold if self.width > 1 else 0  # One state is just the best.
        cdef int i = 0
        floor = max(floor, base + largest(scores, n_moves) - reach)
        while True:
            i = first_to_reach(floor, base, scores, i, n_moves)
            if i == n_moves:
                return floor
            self.candidates.push_back(Candidate(base + scores[i], parent, moves[i]))
            i += 1

    cdef int add_with_margins(self, int parent, const int* moves, int n_moves) except -1 nogil:
        """Those of the gold state in training are all added."""
        cdef const Node* node = self.agenda[parent]
        cdef double score
        cdef int i
        for i in range(n_moves):
            score = node.score + self.scores[i]
            score += self.margin * self.task.cost(state_of(node), moves[i])
            self.candidates.push_back(Candidate(score, parent, moves[i]))
        return 0

    cdef int select(self) except -1 nogil:
        """Make the states of the best candidates, until there are `width` distinct ones."""
        cdef Candidate* heap = self.candidates.data()
        cdef int i, size = self.candidates.size()
        cdef double floor = -INFINITY
        cdef Node* node
        self.latest.clear()
        self.signatures.clear()
        for i in range(size // 2 - 1, -1, -1):
            sift_down(heap, size, i)
        if size:
            floor = heap[0].score - self.threshold
        # Paths differ in length: once enough have finished, the rest must beat them.
        if <int>self.finals.size() >= self.width:
            floor = max(floor, self.finals[self.width - 1].score)

        while size and <int>self.latest.size() < self.width and heap[0].score >= floor:
            node = self.pool.successor(self.agenda[heap[0].parent], heap[0].move, heap[0].score)
            if self.merges and self.is_duplicate(node):
                self.pool.release(node)
            else:
                self.latest.push_back(node)
            size -= 1
            heap[0] = heap[size]
            sift_down(heap, size, 0)
        return 0

    cdef int is_duplicate(self, const Node* node) except -1 nogil:
        cdef uint64_t signature = self.task.signature(state_of(node))
        if signature:
            for known in self.signatures:
                if known == signature:
                    return True
            self.signatures.push_back(signature)
        return False

    cdef int add_final(self, Node* node) except -1 nogil:
        cdef size_t rank = self.finals.size()
        while rank and self.finals[rank - 1].score < node.score:
            rank -= 1
        self.finals.insert(self.finals.begin() + rank, node)
        return 0
