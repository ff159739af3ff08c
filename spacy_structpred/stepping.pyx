"""Step through a task by hand, to see its moves and their scores."""

from spacy_structpred.nodes cimport NodePool
from spacy_structpred.task cimport Node, Task, state_of
from spacy_structpred.weights cimport Delta


cdef class Position:
    """A state of a task and the path to it. `after` makes a new one."""

    cdef Task task
    cdef NodePool pool
    cdef Node* node

    def __init__(self, Task task not None):
        self.task, self.pool = task, NodePool(task)
        self.node = self.pool.start()

    def __dealloc__(self):
        if self.pool is not None:
            self.pool.release(self.node)

    @property
    def is_final(self):
        return bool(self.task.is_final(state_of(self.node)))

    @property
    def score(self):
        return self.node.score

    def permissible(self):
        cdef const int* moves = NULL
        n_moves = 0 if self.is_final else self.task.permissible(state_of(self.node), &moves)
        return [moves[i] for i in range(n_moves)]

    def oracle(self):
        cdef const int* moves = NULL
        n_moves = 0 if self.is_final else self.task.oracle(state_of(self.node), &moves)
        return [moves[i] for i in range(n_moves)]

    def after(self, int move):
        if move not in self.permissible():
            raise ValueError(f"Move {move} is not permissible here.")
        cdef const void* state = state_of(self.node)
        cdef float score
        cdef Position successor = Position.__new__(Position)
        self.task.prepare(&state, 1)
        self.task.score(0, state, &move, 1, &score)
        successor.task, successor.pool = self.task, self.pool
        successor.node = self.pool.successor(self.node, move, self.node.score + score)
        return successor

    def features(self, int move):
        """The cells of the table that the move's score is the sum of, and how often each counts."""
        cdef Delta delta = Delta()
        self.task.features(state_of(self.node), move, delta, 1)
        return {change.cell: change.amount for change in delta.changes}

    def loss(self, Position gold not None):
        """The task's loss for this path, given a gold path from the same start."""
        cdef const Node* own = self.node
        cdef const Node* other = gold.node
        cdef int fork = min(own.step, other.step)
        while own.step or other.step:
            if own.step == other.step and own.move != other.move:
                fork = own.step - 1
            if own.step >= other.step:
                own = own.parent
            else:
                other = other.parent
        return self.task.loss(gold.node, self.node, fork)

    def output(self):
        self.task.output(self.node)
