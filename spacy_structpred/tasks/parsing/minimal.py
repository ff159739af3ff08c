"""The derivation with the fewest swaps (Björkelund 2019, section 4.3.4)."""

from collections import deque
from collections.abc import Sequence

# The two words on top of the stack, and the first in the buffer or -1.
Swap = tuple[int, int, int]
# The stack, the swapped part of the buffer with its front last, and the next new word.
_State = tuple[tuple[int, ...], tuple[int, ...], int]

# Words in all the states that are explored: about a tenth of a second.
MAX_WORK = 400_000


def fewest_swaps(heads: Sequence[int], rank: Sequence[int]) -> list[Swap] | None:
    """Search breadth-first by number of swaps. Return None if the sentence is too tangled.

    Only Shift and Swap compete, since making an arc at once never costs a swap.
    """
    last_dependent = {head: word for word, head in enumerate(heads)}
    agenda: deque[tuple[_State, tuple[Swap, ...]]] = deque([(((), (), 0), ())])
    seen = set()
    work = 0
    while work <= MAX_WORK:
        state, swaps = agenda.popleft()
        if state in seen:
            continue
        seen.add(state)
        stack, swapped, next_word = state
        work += 1 + len(stack) + len(swapped)
        is_exhausted = not swapped and next_word == len(heads)
        if len(stack) == 1 and is_exhausted:
            return list(swaps)
        if len(stack) > 1:
            s1, s0 = stack[-2:]
            head, dependent = (s0, s1) if heads[s1] == s0 else (s1, s0)
            if (
                heads[dependent] == head
                and last_dependent.get(dependent, -1) < next_word
                and all(heads[word] != dependent for word in stack + swapped)
            ):
                agenda.appendleft((((*stack[:-2], head), swapped, next_word), swaps))
                continue
            if rank[s0] < rank[s1]:
                front = swapped[-1] if swapped else -1 if is_exhausted else next_word
                after = (*stack[:-2], s0), (*swapped, s1), next_word
                agenda.append((after, (*swaps, (s1, s0, front))))
        if swapped:
            agenda.appendleft((((*stack, swapped[-1]), swapped[:-1], next_word), swaps))
        elif not is_exhausted:
            agenda.appendleft((((*stack, next_word), (), next_word + 1), swaps))
    return None
