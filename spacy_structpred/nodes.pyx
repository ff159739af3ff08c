"""Memory for search nodes."""

cimport cython
from libc.stdlib cimport free, malloc

from spacy_structpred.task cimport state_of

cdef enum:
    NODES_PER_BLOCK = 128


@cython.final
cdef class NodePool:
    """Counts references, so that dead branches are reused while still in the cache.

    A new node has one reference, its maker's. Whatever is unreleased goes with the pool.
    """

    def __init__(self, Task task not None):
        self.task = task
        # Rounded up to 8 bytes, so that the pointers in the next node are aligned.
        self.node_size = sizeof(Node) + (task.state_size + 7) // 8 * 8

    def __dealloc__(self):
        for block in self.blocks:
            free(block)

    cdef Node* start(self) except NULL nogil:
        cdef Node* node = self.take()
        node[0] = Node(NULL, 0, -1, 0, 1)
        self.task.start(state_of(node))
        return node

    cdef Node* successor(self, Node* parent, int move, double score) except NULL nogil:
        cdef Node* node = self.take()
        node[0] = Node(parent, score, move, parent.step + 1, 1)
        parent.n_references += 1
        self.task.apply(state_of(parent), move, state_of(node))
        return node

    cdef void release(self, Node* node) noexcept nogil:
        cdef Node* parent
        while node:
            node.n_references -= 1
            if node.n_references:
                return
            parent, node.parent = node.parent, self.spare
            self.spare, node = node, parent

    cdef Node* take(self) except NULL nogil:
        cdef Node* node
        cdef char* block
        cdef int i
        if not self.spare:
            self.blocks.push_back(NULL)
            block = <char*>malloc(NODES_PER_BLOCK * self.node_size)
            if not block:
                with gil:
                    raise MemoryError
            self.blocks[self.blocks.size() - 1] = block
            for i in range(NODES_PER_BLOCK):
                node = <Node*>(block + i * self.node_size)
                node.parent, self.spare = self.spare, node
        node = self.spare
        self.spare = node.parent
        return node
