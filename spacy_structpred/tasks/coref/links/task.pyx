"""Coreference as a task: a move gives the next mention an antecedent, or none."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset
from libcpp.algorithm cimport find
from libcpp.vector cimport vector

from spacy_structpred.atoms cimport numbered
from spacy_structpred.cells cimport CellScorer
from spacy_structpred.features cimport Group, Templates
from spacy_structpred.task cimport Node, Task, state_of
from spacy_structpred.tasks.coref.links.candidates cimport Candidates
from spacy_structpred.tasks.coref.links.entities cimport ClusterAtoms, Entities, Entity, State
from spacy_structpred.tasks.coref.links.guide cimport Candidate, Guide
from spacy_structpred.tasks.coref.links.pairs cimport PairAtoms, compare
from spacy_structpred.tasks.coref.mentions.description cimport Atoms, Mentions
from spacy_structpred.tasks.coref.mentions.tree cimport NONE
from spacy_structpred.weights cimport Delta

import numpy as np

from spacy_structpred.atoms import sources_of

cdef enum:
    NEW_CLUSTER = 0  # The link to the root. Move n + 1 is the link to candidate n.
    ONLY_LINK = 1  # That of a bound mention.
    SPARE_LINKS = 4
    # A template scores new clusters, links or clusters, by the widest scope of its atoms.
    # As masks of sources, each scope has the bits of the narrower ones and one more.
    ANAPHOR_SCOPE = 0b001
    PAIR_SCOPE = 0b011
    CLUSTER_SCOPE = 0b111


cdef struct AllAtoms:
    uint32_t genre, scheme
    Atoms m, a  # The anaphor and the antecedent.
    PairAtoms _pair
    ClusterAtoms cluster


# What a link's cluster scored, for the states of a beam that have the same.
cdef struct ClusterScore:
    const Entity* entity
    const State* joining  # The state in which the antecedent joined it.
    float score


ATOMS = sources_of(
    (<AllAtoms*>numbered(sizeof(AllAtoms)))[0],
    {
        "genre": ANAPHOR_SCOPE,
        "scheme": ANAPHOR_SCOPE,
        "m": ANAPHOR_SCOPE,
        "a": PAIR_SCOPE,
        "_pair": PAIR_SCOPE,
        "cluster": CLUSTER_SCOPE,
    },
)


@cython.final
cdef class CorefTask(Task):
    """After a search, `antecedents` has one for each mention, or -1, and `margins` how much
    better each link scored than a new cluster. `leads` has the same over the best move that would
    have led to any other cluster.

    `gold` has the number of each mention's cluster, or -1. With it, `settings` are those of
    training too, and `scheme` is the atom of its annotation scheme, if that is partial. The
    links of the mentions that such a scheme leaves unmarked are latent: any of them is right.

    A link whose local score is further than `reach` below a new cluster's is never tried.
    """

    cdef readonly object antecedents, margins, leads
    cdef int[::1] antecedent_view
    cdef float[::1] margin_view, lead_view
    cdef Mentions mentions
    cdef Candidates candidates
    cdef Guide guide
    cdef Entities entities
    cdef Templates templates
    cdef Group root_templates, pair_templates, cluster_templates
    cdef CellScorer root_scorer, pair_scorer, cluster_scorer
    cdef const int[::1] gold
    cdef bint has_gold
    cdef int n_antecedents
    cdef float reach, threshold, false_link_cost, missed_link_cost, wrong_link_cost

    # The mentions to search, and the states of the decisions before them.
    cdef int first, end
    cdef vector[uint64_t] settled

    # A mention's local scores are found once, and stand until the weights change.
    cdef vector[float] local_scores
    cdef vector[uint64_t] scored_version  # One above that of the weights, so that 0 is never.

    cdef AllAtoms atoms
    cdef int read_mention  # The anaphor that `atoms` has.
    cdef vector[uint32_t] cells
    cdef vector[int] moves
    # For each move of one mention. They last for one step of a beam, in which no state is freed.
    cdef vector[ClusterScore] cluster_scores
    cdef int cluster_mention
    # The links of one mention, best first by their local scores. All states of a beam ask for them.
    cdef vector[int] ranked
    cdef int ranked_mention, best_gold

    def __init__(
        self,
        Candidates candidates not None,
        Templates templates not None,
        weights,
        settings,
        gold=None,
        uint32_t scheme=0,
        float reach=INFINITY,
    ):
        self.candidates, self.mentions, self.templates = candidates, candidates.mentions, templates
        self.guide = candidates.guide
        self.entities = Entities(self.mentions, self.guide, gold)
        self.weights, self.state_size = weights, self.entities.state_size()
        self.root_templates = templates.group_of(ANAPHOR_SCOPE)
        self.pair_templates = templates.group_of(PAIR_SCOPE)
        self.cluster_templates = templates.group_of(CLUSTER_SCOPE)
        self.root_scorer = self.scorer_of(self.root_templates)
        self.pair_scorer = self.scorer_of(self.pair_templates)
        self.cluster_scorer = self.scorer_of(self.cluster_templates)
        self.n_antecedents, self.reach = settings.n_antecedents, reach
        self.end = len(self.mentions)
        self.has_gold = gold is not None
        if self.has_gold:
            if len(gold) != self.end:
                raise ValueError("There must be a gold cluster for each mention.")
            self.gold = gold
            self.false_link_cost = settings.false_link_cost
            self.missed_link_cost = settings.missed_link_cost
            self.wrong_link_cost = settings.wrong_link_cost
        else:
            self.threshold = settings.link_threshold
        self.antecedent_view = self.antecedents = np.empty(self.end, np.int32)
        self.margin_view = self.margins = np.zeros(self.end, np.float32)
        self.lead_view = self.leads = np.empty(self.end, np.float32)
        self.antecedent_view[:], self.lead_view[:] = NONE, INFINITY
        self.local_scores.resize(len(candidates) + self.end)
        self.scored_version.resize(self.end)
        self.cells.resize(len(templates))
        self.atoms.genre, self.atoms.scheme = self.mentions.tree.genre, scheme
        self.ranked_mention = self.read_mention = NONE

    cdef CellScorer scorer_of(self, Group group):
        """The atoms before the antecedent's are the same for all moves of a mention."""
        cdef int n_fixed = <uint32_t*>&self.atoms.a - <uint32_t*>&self.atoms
        return CellScorer(self.templates, self.weights, group.first, group.end, n_fixed)

    def focus(self, int first, int end):
        """Search only these mentions, and take `antecedents` for those before them as settled.

        Updates within a long document then come sooner. Pieces must be taken in order.
        """
        cdef int i
        if not self.first <= first <= end <= len(self.mentions):
            raise ValueError("The pieces of a document must be taken in order.")
        self.settled.resize((len(self.mentions) + 1) * self.state_size // sizeof(uint64_t))
        for i in range(self.first, first):
            self.entities.link(self.settled_at(i), self.antecedent_view[i], self.settled_at(i + 1))
        self.first, self.end = first, end

    def clusters(self):
        """For each mention, the first of its cluster."""
        result = self.antecedents.copy()
        cdef int[::1] firsts = result
        cdef int i
        for i in range(len(firsts)):
            firsts[i] = firsts[firsts[i]] if 0 <= firsts[i] < i else i
        return result

    cdef State* settled_at(self, int position) noexcept nogil:
        return <State*>&self.settled[<size_t>position * self.state_size // sizeof(uint64_t)]

    cdef int start(self, void* state) except -1 nogil:
        memset(state, 0, sizeof(State))
        if self.first:
            (<State*>state)[0] = self.settled_at(self.first)[0]
        return 0

    cdef int is_final(self, const void* state) except -1 nogil:
        return (<const State*>state).position == self.end

    cdef int apply(self, const void* any_state, int move, void* successor) except -1 nogil:
        cdef const State* state = <const State*>any_state
        self.entities.link(state, self.antecedent(state.position, move), <State*>successor)
        return 0

    cdef inline int n_moves(self, int mention) noexcept nogil:
        return 1 + self.candidates.bounds[mention + 1] - self.candidates.bounds[mention]

    cdef inline Candidate candidate(self, int mention, int move) noexcept nogil:
        return self.candidates.items[self.candidates.bounds[mention] + move - 1]

    cdef inline int antecedent(self, int mention, int move) noexcept nogil:
        return NONE if move == NEW_CLUSTER else self.candidate(mention, move).antecedent

    cdef int permissible(self, const void* any_state, const int** moves) except -1 nogil:
        """A new cluster, the possible links that score best locally, and the best gold one."""
        cdef const State* state = <const State*>any_state
        cdef int move, mention = state.position
        self.moves.assign(1, ONLY_LINK if self.candidates.is_bound[mention] else NEW_CLUSTER)
        if not self.candidates.is_bound[mention]:
            if mention != self.ranked_mention or not self.is_scored(mention):
                self.rank_links(mention)
            for move in self.ranked:
                if <int>self.moves.size() > self.n_antecedents:
                    break
                if self.is_gold_link(mention, move) or not self.is_refused(state, move):
                    self.moves.push_back(move)
            if find(self.moves.begin(), self.moves.end(), self.best_gold) == self.moves.end():
                self.moves.push_back(self.best_gold)
        moves[0] = self.moves.data()
        return self.moves.size()

    cdef int rank_links(self, int mention) except -1 nogil:
        """An insertion sort that keeps the best, with some to spare for those that are refused."""
        cdef const float* scores = self.local_scores_of(mention)
        cdef int move, place, n_kept = SPARE_LINKS + self.n_antecedents
        self.ranked.clear()
        self.ranked_mention, self.best_gold = mention, NEW_CLUSTER
        for move in range(1, self.n_moves(mention)):
            place = self.ranked.size()
            while place and scores[self.ranked[place - 1]] < scores[move]:
                place -= 1
            if place < n_kept:
                self.ranked.insert(self.ranked.begin() + place, move)
                self.ranked.resize(min(<int>self.ranked.size(), n_kept))
            if self.is_gold_link(mention, move):
                if not self.best_gold or scores[self.best_gold] < scores[move]:
                    self.best_gold = move
        while self.ranked.size() and scores[self.ranked.back()] < scores[NEW_CLUSTER] - self.reach:
            self.ranked.pop_back()
        return 0

    cdef bint is_refused(self, const State* state, int move) noexcept nogil:
        cdef int mention = state.position
        cdef const Entity* entity = self.entities.entity_of(state, self.antecedent(mention, move))
        if self.guide.refuses_cluster(mention, &entity.summary):
            return True
        return self.cluster_of(state, self.guide.apart_from(mention)) == entity.first

    cdef inline int cluster_of(self, const State* state, int mention) noexcept nogil:
        return NONE if mention == NONE else self.entities.entity_of(state, mention).first

    cdef int oracle(self, const void* state, const int** moves) except -1 nogil:
        if not self.has_gold:
            raise ValueError("These mentions have no gold clusters.")
        cdef int i, n_right = 0
        for i in range(self.permissible(state, moves)):
            if self.is_right(<const State*>state, self.moves[i], self.best_gold != NEW_CLUSTER):
                self.moves[n_right] = self.moves[i]
                n_right += 1
        return n_right

    cdef bint is_right(self, const State* state, int move, bint has_gold_link) noexcept nogil:
        cdef int own = self.gold[state.position], other = NONE
        if not self.atoms.scheme:
            return self.is_gold_link(state.position, move) if move else not has_gold_link
        if move != NEW_CLUSTER:
            if self.is_gold_link(state.position, move):
                return True
            other = self.entities.entity_of(state, self.antecedent(state.position, move)).gold
        return own == NONE or other == own or other == NONE and not has_gold_link

    cdef inline bint is_gold_link(self, int mention, int move) noexcept nogil:
        if not self.has_gold or self.gold[mention] == NONE:
            return False
        return self.gold[mention] == self.gold[self.candidate(mention, move).antecedent]

    cdef float cost(self, const void* state, int move) except -1 nogil:
        cdef int other, mention = (<const State*>state).position
        cdef bint has_gold_link = False
        for other in range(1, self.n_moves(mention)):
            has_gold_link |= self.is_gold_link(mention, other)
        if self.is_right(<const State*>state, move, has_gold_link):
            return 0
        if has_gold_link:
            return self.missed_link_cost if move == NEW_CLUSTER else self.wrong_link_cost
        return self.false_link_cost

    cdef inline bint is_scored(self, int mention) noexcept nogil:
        return self.scored_version[mention] == self.weights.version + 1

    cdef const float* local_scores_of(self, int mention) except NULL nogil:
        cdef float* scores = &self.local_scores[self.candidates.bounds[mention] + mention]
        cdef int move, n_moves = self.n_moves(mention)
        if self.is_scored(mention):
            return scores
        self.read_anaphor(mention)
        self.root_scorer.fix(self.all_atoms())
        self.pair_scorer.fix(self.all_atoms())
        scores[NEW_CLUSTER] = self.root_scorer.score(self.all_atoms())
        for move in range(1, n_moves):
            self.read_link(mention, move)
            scores[move] = self.pair_scorer.score(self.all_atoms())
        cdef const Candidate* links = self.candidates.items.data() + self.candidates.bounds[mention]
        self.guide.add_bonuses(mention, links, n_moves - 1, scores + 1)
        scores[NEW_CLUSTER] += self.threshold
        self.scored_version[mention] = self.weights.version + 1
        return scores

    cdef int prepare(self, const void** states, int n_states) except -1 nogil:
        self.cluster_scores.clear()
        return 0

    cdef int score(
        self, int number, const void* any_state, const int* moves, int n_moves, float* scores
    ) except -1 nogil:
        cdef const State* state = <const State*>any_state
        cdef const float* local_scores = self.local_scores_of(state.position)
        cdef int i
        if self.cluster_scores.empty() or state.position != self.cluster_mention:
            self.cluster_scores.assign(self.n_moves(state.position), ClusterScore(NULL, NULL, 0))
            self.cluster_mention = state.position
            self.read_anaphor(state.position)
            self.cluster_scorer.fix(self.all_atoms())
        for i in range(n_moves):
            scores[i] = local_scores[moves[i]] + self.cluster_score(state, moves[i])
        return 0

    cdef float cluster_score(self, const State* state, int move) noexcept nogil:
        if not self.sees_cluster(move):
            return 0
        cdef int antecedent = self.antecedent(state.position, move)
        cdef const Entity* entity = self.entities.entity_of(state, antecedent)
        cdef const State* joining = NULL
        cdef ClusterScore* known = &self.cluster_scores[move]
        if antecedent != entity.first:
            joining = self.entities.look_up(state, antecedent)
        if known.entity != entity or known.joining != joining:
            self.read_link(state.position, move)
            self.entities.describe(state, antecedent, &self.atoms.cluster)
            known[0] = ClusterScore(entity, joining, self.cluster_scorer.score(self.all_atoms()))
        return known.score

    cdef inline bint sees_cluster(self, int move) noexcept nogil:
        return move != NEW_CLUSTER and self.cluster_templates.first < self.cluster_templates.end

    cdef int features(
        self, const void* any_state, int move, Delta delta, float amount
    ) except -1 nogil:
        cdef const State* state = <const State*>any_state
        self.read_anaphor(state.position)
        if move == NEW_CLUSTER:
            return self.add_cells(self.root_templates, delta, amount)
        self.read_link(state.position, move)
        self.add_cells(self.pair_templates, delta, amount)
        if self.sees_cluster(move):
            antecedent = self.antecedent(state.position, move)
            self.entities.describe(state, antecedent, &self.atoms.cluster)
            self.add_cells(self.cluster_templates, delta, amount)
        return 0

    cdef int add_cells(self, Group group, Delta delta, float amount) except -1 nogil:
        cdef uint32_t* cells = self.cells.data()
        cdef int i, n_cells = self.templates.find_rows(
            group.first, group.end, self.all_atoms(), self.weights, cells
        )
        for i in range(n_cells):
            delta.add(cells[i], amount)
        return 0

    cdef inline void read_anaphor(self, int mention) noexcept nogil:
        if mention != self.read_mention:
            self.atoms.m, self.read_mention = self.mentions.items[mention].atoms, mention

    cdef inline void read_link(self, int mention, int move) noexcept nogil:
        self.read_anaphor(mention)
        self.atoms.a = self.mentions.items[self.antecedent(mention, move)].atoms
        compare(self.mentions, mention, self.candidate(mention, move), &self.atoms._pair)

    cdef inline const uint32_t* all_atoms(self) noexcept nogil:
        return <const uint32_t*>&self.atoms

    cdef uint64_t signature(self, const void* state) except? 0 nogil:
        return (<const State*>state).signature

    cdef int output(self, const Node* last) except -1 nogil:
        cdef const State* state
        self.cluster_scores.clear()
        while last.parent:
            state = <const State*>state_of(last.parent)
            self.antecedent_view[state.position] = self.antecedent(state.position, last.move)
            if last.move != NEW_CLUSTER and not self.has_gold:
                self.measure(state, last.move)
            last = last.parent
        return 0

    cdef int measure(self, const State* state, int move) except -1 nogil:
        """Find the margin and the lead of a link that was chosen."""
        cdef int i, mention = state.position
        cdef int cluster = self.cluster_of(state, self.antecedent(mention, move))
        cdef const int* moves
        cdef int[2] pair = [NEW_CLUSTER, move]
        cdef float[2] scores
        self.score(0, state, pair, 2, scores)
        self.margin_view[mention] = scores[1] - scores[0] + self.threshold
        if self.candidates.is_bound[mention]:
            return 0
        cdef float score = scores[1], rival = scores[0]
        for i in range(1, self.permissible(state, &moves)):
            if self.cluster_of(state, self.antecedent(mention, moves[i])) != cluster:
                self.score(0, state, &moves[i], 1, scores)
                rival = max(rival, scores[0])
        self.lead_view[mention] = score - rival
        return 0
