"""Attribution as a task: a move gives the next turn a speaker."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset
from libcpp.vector cimport vector

from spacy_structpred.atoms cimport numbered
from spacy_structpred.features cimport Group, Templates
from spacy_structpred.hashing cimport agree, bucket, combine
from spacy_structpred.task cimport Node, Task, write_moves
from spacy_structpred.tasks.coref.speakers.options cimport (
    NOBODY,
    Cues,
    OptionAtoms,
    Options,
    TurnAtoms,
)
from spacy_structpred.weights cimport Delta

from spacy_structpred.atoms import sources_of

cdef enum:
    LOCAL = 0b01
    NON_LOCAL = 0b11
    N_RECALLED = 4
    LONGEST_RUN = 3
    TURNS_REPLAYED = 40


cdef struct State:
    int turn
    int speakers[N_RECALLED]  # The latest first, and each once.
    int turns[N_RECALLED]  # When each last spoke.
    int run  # For how many turns the first two have alternated.


# What the choices so far say of a candidate.
cdef struct Course:
    uint32_t rank, ago, in_talk  # Of its last turn.
    uint32_t run, party
    # How the turn's cues relate to the last speaker, and to the one before.
    uint32_t last_is_tag, last_is_called, last_acts, other_is_tag, other_is_called
    uint32_t other_was_called
    uint32_t genders


cdef struct AllAtoms:
    uint32_t scheme
    TurnAtoms turn, prev, next
    OptionAtoms _option
    Course course


ATOMS = sources_of(
    (<AllAtoms*>numbered(sizeof(AllAtoms)))[0],
    {**dict.fromkeys(["scheme", "turn", "prev", "next", "_option"], LOCAL), "course": NON_LOCAL},
)


@cython.final
cdef class SpeakerTask(Task):
    """A move is one of the `options`, and after a search `chosen` has one for each turn.

    A turn whose tag names its speaker has one move. That is scored too, so that a tag tells on
    the turns before it. In training, a turn with no option that `is_right` is latent, and `scheme`
    is an atom for where the labels come from.
    """

    cdef readonly object chosen
    cdef int[::1] chosen_view
    cdef Options options
    cdef Templates templates
    cdef Group local_templates, course_templates
    cdef const unsigned char[::1] is_right
    cdef int first, end

    cdef AllAtoms atoms
    cdef vector[uint32_t] cells
    cdef vector[int] moves
    # Those of one turn. All states of a beam ask for them.
    cdef vector[float] local_scores
    cdef int scored_turn
    cdef uint64_t scored_version

    def __init__(
        self,
        Options options not None,
        Templates templates not None,
        weights,
        is_right=None,
        uint32_t scheme=0,
    ):
        self.options, self.templates = options, templates
        self.weights, self.state_size = weights, sizeof(State)
        self.local_templates = templates.group_of(LOCAL)
        self.course_templates = templates.group_of(NON_LOCAL)
        if is_right is not None and len(is_right) != len(options.figures):
            raise ValueError("There must be a label for each option.")
        self.is_right = bytes(len(options.figures)) if is_right is None else is_right
        self.chosen_view = self.chosen = options.bounds[:len(options.bounds) - 1].copy()
        self.end, self.scored_turn, self.atoms.scheme = options.n_turns, NOBODY, scheme
        self.cells.resize(len(templates))

    def focus(self, int first, int end):
        """Search only these turns, and take `chosen` for those before them as settled."""
        if not 0 <= first <= end <= self.options.n_turns:
            raise ValueError("There are no such turns.")
        self.first, self.end = first, end

    cdef int start(self, void* any_state) except -1 nogil:
        cdef State* state = <State*>any_state
        cdef State before
        cdef int i
        memset(state, 0, sizeof(State))
        for i in range(N_RECALLED):
            state.speakers[i] = NOBODY
        state.turn = max(self.first - TURNS_REPLAYED, 0)
        while state.turn < self.first:
            before = state[0]
            self.apply(&before, self.chosen_view[before.turn], state)
        return 0

    cdef int is_final(self, const void* state) except -1 nogil:
        return (<const State*>state).turn == self.end

    cdef int apply(self, const void* any_state, int option, void* successor) except -1 nogil:
        cdef const State* state = <const State*>any_state
        cdef State* after = <State*>successor
        cdef int i, figure = self.options.option_figures[option]
        cdef int rank = rank_of(state, figure)
        after[0] = state[0]
        for i in range(min(rank, N_RECALLED - 1), 0, -1):
            after.speakers[i], after.turns[i] = state.speakers[i - 1], state.turns[i - 1]
        after.speakers[0], after.turns[0] = figure, state.turn
        after.run = min(state.run + 1, <int>LONGEST_RUN) if rank == 1 else 0
        after.turn += 1
        return 0

    cdef int permissible(self, const void* state, const int** moves) except -1 nogil:
        return self.list_options(<const State*>state, False, moves)

    cdef int oracle(self, const void* state, const int** moves) except -1 nogil:
        cdef bint has_label = self.has_label((<const State*>state).turn)
        return self.list_options(<const State*>state, has_label, moves)

    cdef int list_options(
        self, const State* state, bint only_right, const int** moves
    ) except -1 nogil:
        """Nobody answers herself: to go on in a new paragraph, she would leave her quote open."""
        cdef int option, first = self.options.first_options[state.turn]
        cdef int end = self.options.first_options[state.turn + 1]
        cdef bint answers = self.options.place(state.turn).answers and end - first > 1
        cdef bint is_refused
        self.moves.clear()
        for option in range(first, end):
            is_refused = answers and self.options.option_figures[option] == state.speakers[0]
            if self.is_right[option] or not (only_right or is_refused):
                self.moves.push_back(option)
        moves[0] = self.moves.data()
        return self.moves.size()

    cdef bint has_label(self, int turn) noexcept nogil:
        cdef int option
        for option in range(self.options.first_options[turn], self.options.first_options[turn + 1]):
            if self.is_right[option]:
                return True
        return False

    cdef float cost(self, const void* state, int option) except -1 nogil:
        return not self.is_right[option] and self.has_label((<const State*>state).turn)

    cdef int score(
        self, int number, const void* any_state, const int* options, int n_options, float* scores
    ) except -1 nogil:
        cdef const State* state = <const State*>any_state
        cdef int i, n_cells, first = self.options.first_options[state.turn]
        if state.turn != self.scored_turn or self.weights.version != self.scored_version:
            self.score_locally(state.turn)
        self.read_state(state)
        for i in range(n_options):
            n_cells = self.find_course_cells(state, options[i], self.cells.data())
            scores[i] = self.weights.sum_cells(self.cells.data(), n_cells)
            scores[i] += self.local_scores[options[i] - first]
        return 0

    cdef int score_locally(self, int turn) except -1 nogil:
        cdef int option, n_cells
        self.read_turn(turn)
        self.local_scores.clear()
        for option in range(self.options.first_options[turn], self.options.first_options[turn + 1]):
            n_cells = self.find_local_cells(turn, option, self.cells.data())
            self.local_scores.push_back(self.weights.sum_cells(self.cells.data(), n_cells))
        self.scored_turn, self.scored_version = turn, self.weights.version
        return 0

    cdef int features(
        self, const void* any_state, int option, Delta delta, float amount
    ) except -1 nogil:
        cdef const State* state = <const State*>any_state
        self.scored_turn = NOBODY  # `atoms` is about to have another turn.
        self.read_turn(state.turn)
        self.read_state(state)
        cdef int i, n_cells = self.find_local_cells(state.turn, option, self.cells.data())
        n_cells += self.find_course_cells(state, option, self.cells.data() + n_cells)
        for i in range(n_cells):
            delta.add(self.cells[i], amount)
        return 0

    cdef void read_turn(self, int turn) noexcept nogil:
        cdef const TurnAtoms* row = self.options.atoms_of(turn)
        self.atoms.prev, self.atoms.turn, self.atoms.next = (row - 1)[0], row[0], row[1]

    cdef void read_state(self, const State* state) noexcept nogil:
        cdef Course* course = &self.atoms.course
        cdef const Cues* cues = self.options.cues_of(state.turn)
        cdef int i, last = state.speakers[0], other = state.speakers[1]
        course.run, course.party, course.other_was_called = state.run, 0, 0
        for i in range(N_RECALLED):
            course.party += self.is_in_talk(state, i)
        course.last_is_tag = self.options.relation(cues.tag, last)
        course.last_is_called = self.options.relation(cues.call, last)
        course.last_acts = self.options.relation(cues.lead, last)
        course.other_is_tag = self.options.relation(cues.tag, other)
        course.other_is_called = self.options.relation(cues.call, other)
        if state.turn:
            course.other_was_called = self.options.relation((cues - 1).call, other)

    cdef inline bint is_in_talk(self, const State* state, int rank) noexcept nogil:
        if rank == N_RECALLED or state.speakers[rank] == NOBODY:
            return False
        cdef int talk_start = self.options.place(state.turn).talk_start
        return self.options.place(state.turns[rank]).talk_start == talk_start

    cdef int find_local_cells(self, int turn, int option, uint32_t* cells) noexcept nogil:
        if self.options.first_options[turn + 1] - self.options.first_options[turn] == 1:
            return 0  # They would be the same on every path.
        self.atoms._option = self.options.atoms[option]
        return self.find_cells(self.local_templates, cells)

    cdef int find_course_cells(
        self, const State* state, int option, uint32_t* cells
    ) noexcept nogil:
        cdef Course* course = &self.atoms.course
        cdef int figure = self.options.option_figures[option], last = state.speakers[0]
        cdef int rank = rank_of(state, figure)
        self.atoms._option = self.options.atoms[option]
        course.rank, course.in_talk = rank, self.is_in_talk(state, rank)
        course.ago = bucket(state.turn - state.turns[rank]) if rank < N_RECALLED else 0
        course.genders = 0
        if figure != NOBODY and last != NOBODY:
            course.genders = agree(
                self.options.figure(figure).gender, self.options.figure(last).gender
            )
        return self.find_cells(self.course_templates, cells)

    cdef inline int find_cells(self, Group group, uint32_t* cells) noexcept nogil:
        cdef const uint32_t* atoms = <const uint32_t*>&self.atoms
        return self.templates.find_rows(group.first, group.end, atoms, self.weights, cells)

    cdef uint64_t signature(self, const void* any_state) except? 0 nogil:
        """Those who spoke longer ago hardly matter, and would fill the beam with twins."""
        cdef const State* state = <const State*>any_state
        return combine(combine(combine(0, state.speakers[0]), state.speakers[1]), state.run > 0) | 1

    cdef int output(self, const Node* last) except -1 nogil:
        if self.first < self.end:
            write_moves(last, &self.chosen_view[self.first])
        return 0


cdef inline int rank_of(const State* state, int figure) noexcept nogil:
    """How many others have spoken since it did, or N_RECALLED."""
    cdef int rank
    for rank in range(N_RECALLED):
        if state.speakers[rank] == figure and figure != NOBODY:
            return rank
    return N_RECALLED
