# The transitions that are left where the context model is sure. Most steps then have only one,
# which the search takes without scoring it.
from spacy_structpred.context.hints cimport Hint, lead_among
from spacy_structpred.tasks.parsing.advice cimport N_DEGREES, Advice
from spacy_structpred.tasks.parsing.transitions cimport (
    LEFT_ARC,
    RIGHT_ARC,
    SENT_BOUND,
    SHIFT,
    State,
    Subtree,
)


cdef inline int sure_transitions(
    Advice advice, const State* state, int sure_lead, bint goes_on
) noexcept nogil:
    """A bit for each that the hints leave. `goes_on` says that the sentence surely does."""
    cdef int ending = 0 if goes_on else 1 << SENT_BOUND
    if state.swapped or state.depth == 0:
        return -1
    if state.depth == 1:
        return 1 << SHIFT if goes_on else -1
    cdef const Subtree* s0 = &state.top
    cdef const Subtree* s1 = &state.below.top
    cdef int left = arc_lead(advice, s1.head, s0.head), right = arc_lead(advice, s0.head, s1.head)
    if left >= sure_lead and is_complete(advice, s1):
        return 1 << LEFT_ARC | ending
    if right >= sure_lead and is_complete(advice, s0):
        return 1 << RIGHT_ARC | ending
    if goes_on and left <= -sure_lead and needs_more_words(advice, s1, s0, sure_lead):
        return 1 << SHIFT
    return -1


cdef inline int arc_lead(Advice advice, int dependent, int head) noexcept nogil:
    return lead_among(&advice.hints[dependent], head - dependent, head - dependent)


cdef inline bint is_complete(Advice advice, const Subtree* item) noexcept nogil:
    """Whether no word outside it wants its head, even a little."""
    return (
        advice.suitors[item.head].first[0] >= item.left.edge
        and advice.suitors[item.head].last[0] <= item.right.edge
    )


cdef inline bint needs_more_words(
    Advice advice, const Subtree* s1, const Subtree* s0, int sure_lead
) noexcept nogil:
    """Whether s0's head or a dependent is surely still to come, and no arc calls for a Swap."""
    cdef const Hint* hint = &advice.hints[s0.head]
    cdef int edge = s0.right.edge, own_head = s0.head + hint.heads[0]
    cdef int other_head = s1.head + advice.hints[s1.head].heads[0]
    if lead_among(hint, edge + 1 - s0.head, advice.hints.size()) >= sure_lead:
        return not edge < other_head < own_head
    return own_head == s1.head and advice.waiting_after(s0.head, edge) == N_DEGREES
