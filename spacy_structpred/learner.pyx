"""The training loop (Björkelund 2019, algorithms 2.3 and 2.4) and its update policies."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector

from spacy_structpred.hashing cimport combine
from spacy_structpred.nodes cimport NodePool
from spacy_structpred.search cimport Beam
from spacy_structpred.task cimport Node, Task, state_of
from spacy_structpred.weights cimport Delta, TrainingWeights

from spacy_structpred.threads import raise_if_cancelled

# Any constant step gives the plain perceptron. This one makes scores about as large as
# passive-aggressive steps do, so that margins and thresholds mean the same for both.
PERCEPTRON_STEP = 0.015625


# What to do at the step where the gold path falls out of the beam.
cdef enum Reaction:
    SEARCH_ON
    UPDATE_AND_STOP
    UPDATE_AND_RESUME
    SAVE_AND_RESUME


# Which pair of paths to learn from if the search ends on a wrong one.
cdef enum Choice:
    COMPLETE_PATHS
    LARGEST_VIOLATION
    LAST_VIOLATION


cdef struct Policy:
    Reaction reaction
    Choice choice
    # Decide one move at a time, as a locally trained classifier does.
    bint is_local


POLICIES = {
    "standard": Policy(SEARCH_ON, COMPLETE_PATHS, False),
    "early": Policy(UPDATE_AND_STOP, COMPLETE_PATHS, False),
    "max_violation": Policy(SEARCH_ON, LARGEST_VIOLATION, False),
    "latest": Policy(SEARCH_ON, LAST_VIOLATION, False),
    "laso": Policy(UPDATE_AND_RESUME, COMPLETE_PATHS, False),
    "dlaso": Policy(SAVE_AND_RESUME, COMPLETE_PATHS, False),
    "greedy": Policy(UPDATE_AND_RESUME, COMPLETE_PATHS, True),
}


@cython.final
cdef class Learner:
    """Trains the weights of tasks, one instance at a time, and counts what it did."""

    cdef object settings
    cdef Policy policy
    cdef double fixed_step, damping
    cdef uint64_t random_state

    # The instance at hand.
    cdef Task task
    cdef TrainingWeights weights
    cdef Beam beam, gold_beam
    cdef vector[Node*] gold
    cdef Node* seed
    cdef Delta delta
    cdef double delta_loss

    cdef readonly long long n_instances, n_updates, n_steps, n_steps_used
    cdef readonly double total_loss

    def __init__(self, settings, uint64_t seed=0):
        self.settings = settings
        self.policy = POLICIES[settings.update_method]
        self.fixed_step = PERCEPTRON_STEP if settings.learner == "perceptron" else 0
        self.damping = settings.step_damping
        self.random_state = seed
        self.delta = Delta()

    def learn(self, Task task not None):
        """Learn from one instance, and give the task the gold path that was used as output."""
        raise_if_cancelled()
        settings = self.settings
        self.task, self.weights = task, <TrainingWeights?>task.weights
        width = 1 if self.policy.is_local else settings.train_beam_width
        pool = NodePool(task)
        self.beam = Beam(task, width, settings.train_threshold, settings.merge_states, False, pool)
        self.beam.margin = settings.train_margin
        self.gold_beam = Beam(task, width, None, settings.merge_states, True, pool)
        self.beam.absolute_scores = self.policy.choice != COMPLETE_PATHS
        self.gold_beam.absolute_scores = self.beam.absolute_scores

        self.delta.clear()
        self.delta_loss = 0
        self.drop_features(settings.feature_dropout)
        try:
            with nogil:
                self.run()
                self.task.output(self.gold.back())
        finally:
            self.drop_features(0)
        self.weights.clock += 1
        self.n_instances += 1

    cdef drop_features(self, double share):
        self.random_state = combine(self.random_state, 1)
        self.weights.drop_salt = self.random_state >> 32 | 1
        self.weights.drop_below = <uint32_t>(share * 0xFFFFFFFFU)
        self.weights.version += 1

    cdef int run(self) except -1 nogil:
        cdef Node* follower  # The gold path's node in the beam, until it is lost.
        cdef Node* target
        cdef Node* rival
        cdef Node* chosen_target = NULL
        cdef Node* chosen_rival = NULL
        cdef double violation, violation_to_beat = 0
        cdef int step = 0
        cdef bint has_ended

        self.gold.assign(1, self.beam.pool.start())
        if not self.policy.is_local:
            self.find_gold()
        follower = self.resume(0)
        while True:
            has_ended = self.beam.agenda.empty()
            if has_ended:
                target, rival = self.gold.back(), self.beam.finals[0]
                if rival == follower:
                    chosen_target = NULL
                    break
            else:
                step += 1
                target = self.gold_at(step)
                self.beam.gold_node = follower
                self.beam.advance()
                if follower and target.step == step:
                    follower = self.find_successor(follower, target.move)
                rival = self.beam.finals[0] if self.beam.latest.empty() else self.beam.latest[0]
            if rival == follower or (follower and target.step < step and not has_ended):
                continue

            if self.policy.reaction == SEARCH_ON:
                violation = rival.score - target.score
                if (
                    has_ended
                    if self.policy.choice == COMPLETE_PATHS
                    else violation >= violation_to_beat
                ):
                    chosen_target, chosen_rival = target, rival
                    rival.n_references += 1
                    if self.policy.choice == LARGEST_VIOLATION:
                        violation_to_beat = violation
                if has_ended:
                    break
            elif has_ended or not follower:
                if has_ended or self.policy.reaction == UPDATE_AND_STOP:
                    chosen_target, chosen_rival = target, rival
                    break
                self.save_difference(target, rival)
                if self.policy.reaction == UPDATE_AND_RESUME:
                    self.update()
                    if self.gold_beam.had_choice and not self.policy.is_local:
                        self.find_gold()
                follower = self.resume(step)

        if chosen_target:
            self.save_difference(chosen_target, chosen_rival)
        self.update()
        self.n_steps += self.gold.back().step
        self.n_steps_used += (chosen_target if chosen_target else self.gold.back()).step
        return 0

    cdef int find_gold(self) except -1 nogil:
        """Search among the oracle's moves for the path that the weights like best."""
        cdef Node* node = self.gold_beam.run(self.gold[0])
        node.n_references += 1
        if self.gold.size() > 1:
            self.beam.pool.release(self.gold.back())
        self.gold.resize(node.step + 1)
        while node:
            self.gold[node.step] = node
            node = node.parent
        return 0

    cdef Node* gold_at(self, int step) except NULL nogil:
        """The gold path after `step` moves, or all of it if it is shorter."""
        if self.policy.is_local:
            self.gold_beam.reset(self.gold.back())
            self.gold_beam.advance()
            self.gold.push_back(self.gold_beam.latest[0])
            self.gold.back().n_references += 1
        return self.gold[min(step, self.gold.back().step)]

    cdef Node* resume(self, int step) except NULL nogil:
        self.seed = self.gold[min(step, self.gold.back().step)]
        self.beam.reset(self.seed)
        return self.seed

    cdef Node* find_successor(self, const Node* parent, int move) noexcept nogil:
        for node in self.beam.latest:
            if node.parent == parent and node.move == move:
                return node
        return NULL

    cdef int save_difference(self, const Node* target, const Node* rival) except -1 nogil:
        """Add the features and the loss of two paths, from where they part."""
        cdef int fork = min(target.step, rival.step)
        cdef const Node* node = rival
        while node != self.seed:
            if node.step <= fork and node.move != self.gold[node.step].move:
                fork = node.step - 1
            node = node.parent
        self.add_features(target, fork, 1)
        self.add_features(rival, fork, -1)
        self.delta_loss += self.task.loss(target, rival, fork)
        self.n_updates += 1
        return 0

    cdef int add_features(self, const Node* node, int fork, float amount) except -1 nogil:
        while node.step > fork:
            self.task.features(state_of(node.parent), node.move, self.delta, amount)
            node = node.parent
        return 0

    cdef void update(self) noexcept nogil:
        cdef double shortfall, norm
        if self.fixed_step:
            self.weights.add(self.delta, self.fixed_step)
        else:
            shortfall = self.delta_loss - self.weights.dot(self.delta)
            norm = self.weights.damp(self.delta, self.damping)
            if norm and shortfall > 0:
                self.weights.add(self.delta, shortfall / norm)
        self.total_loss += self.delta_loss
        self.delta.clear()
        self.delta_loss = 0
