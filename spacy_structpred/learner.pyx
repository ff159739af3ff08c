"""The training loop (Björkelund 2019, algorithms 2.3 and 2.4) and its update policies.

The learner first finds the gold path: of the paths that the oracle allows, the one that the
weights like best. It then searches as prediction would, and watches whether that path stays in
the beam. Where the search goes wrong, it moves the weights toward the gold path's features and
away from those of its best rival. The policies differ only in when and where they do so.
"""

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


# Two paths to learn from, by their last nodes.
cdef struct Pair:
    Node* target  # On the gold path. NULL if there is nothing to learn.
    Node* rival  # The best that the search had at that step.


cdef Pair NO_MISTAKE = Pair(NULL, NULL)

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
    cdef vector[Node*] gold  # The gold path's node at each step.
    cdef int step
    cdef Node* seed  # The gold node from which the search began, or last resumed.
    cdef Node* follower  # The node in the beam that has made the gold moves. NULL once it is lost.
    cdef Pair current  # The gold node and the beam's best one at this step.
    cdef Pair mistake  # What the search leaves to be learned from when it ends.
    cdef Delta delta  # The differences that are saved for the next update, and their loss.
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
        # Violations compare the scores of two searches, so neither may skip a step.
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
        """Hide this share of the rows: others for each instance, by a new salt for their hash."""
        self.random_state = combine(self.random_state, 1)
        self.weights.drop_salt = self.random_state >> 32 | 1  # Odd, so that it loses no bits.
        self.weights.drop_below = <uint32_t>(share * 0xFFFFFFFFU)
        self.weights.version += 1

    cdef int run(self) except -1 nogil:
        """Find the gold path, search as the policy says, and learn from the last mistake."""
        self.gold.assign(1, self.beam.pool.start())
        if not self.policy.is_local:
            self.find_gold()
        self.step = 0
        self.resume()
        if self.policy.reaction != SEARCH_ON:
            self.search_and_react()
        elif self.policy.choice != COMPLETE_PATHS:
            self.search_for_violation()
        else:
            self.search_to_the_end()

        cdef Pair mistake = self.mistake
        if mistake.target:
            self.save_difference(mistake.target, mistake.rival)
        self.update()
        self.n_steps += self.gold.back().step
        self.n_steps_used += (mistake.target if mistake.target else self.gold.back()).step
        return 0

    cdef int search_to_the_end(self) except -1 nogil:
        while not self.beam.agenda.empty():
            self.advance()
        self.mistake = self.final_mistake()
        return 0

    cdef int search_and_react(self) except -1 nogil:
        """Search, and react at each step where the gold path falls out of the beam."""
        while not self.beam.agenda.empty():
            self.advance()
            if self.follower:
                continue
            if self.policy.reaction == UPDATE_AND_STOP:
                self.mistake = self.current
                return 0
            self.save_difference(self.current.target, self.current.rival)
            if self.policy.reaction == UPDATE_AND_RESUME:
                self.update()
                # The new weights may like another of the oracle's paths.
                if self.gold_beam.had_choice and not self.policy.is_local:
                    self.find_gold()
            self.resume()
        self.mistake = self.final_mistake()
        return 0

    cdef int search_for_violation(self) except -1 nogil:
        """Search to the end, and choose among the steps at which a rival was ahead of gold."""
        cdef Pair chosen = NO_MISTAKE
        cdef bint has_gold_finished
        while not self.beam.agenda.empty():
            self.advance()
            # It then waits among the finished paths, and only the end can tell whether it wins.
            has_gold_finished = self.follower and self.current.target.step < self.step
            if self.current.rival != self.follower and not has_gold_finished:
                chosen = self.choose(chosen, self.current)
        cdef Pair last = self.final_mistake()
        self.mistake = self.choose(chosen, last) if last.target else NO_MISTAKE
        return 0

    cdef Pair choose(self, Pair chosen, Pair later) noexcept nogil:
        cdef double violation_to_beat = 0
        if chosen.target and self.policy.choice == LARGEST_VIOLATION:
            violation_to_beat = chosen.rival.score - chosen.target.score
        if later.rival.score - later.target.score < violation_to_beat:
            return chosen
        later.rival.n_references += 1  # The beam will move on, and would release it.
        return later

    cdef int advance(self) except -1 nogil:
        """Take one step of the search, and keep track of the gold path in it."""
        self.step += 1
        cdef Node* target = self.gold_at(self.step)
        self.beam.gold_node = self.follower
        self.beam.advance()
        if self.follower and target.step == self.step:
            self.follower = self.find_successor(self.follower, target.move)
        cdef Node* best = self.beam.finals[0] if self.beam.latest.empty() else self.beam.latest[0]
        self.current = Pair(target, best)
        return 0

    cdef Pair final_mistake(self) noexcept nogil:
        """The two complete paths, unless the search has ended on the gold one."""
        if self.beam.finals[0] == self.follower:
            return NO_MISTAKE
        return Pair(self.gold.back(), self.beam.finals[0])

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
        if self.policy.is_local:  # Its gold path grows by the oracle's best move at each step.
            self.gold_beam.reset(self.gold.back())
            self.gold_beam.advance()
            self.gold.push_back(self.gold_beam.latest[0])
            self.gold.back().n_references += 1
        return self.gold[min(step, self.gold.back().step)]

    cdef int resume(self) except -1 nogil:
        """Empty the beam of all but the gold path."""
        self.follower = self.seed = self.gold[min(self.step, self.gold.back().step)]
        return self.beam.reset(self.seed)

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
        """A passive-aggressive step is just long enough for gold to lead by the loss."""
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
