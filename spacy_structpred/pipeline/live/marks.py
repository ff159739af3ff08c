"""Which marks may follow a word of a stream, and which the context model alone would choose."""

from collections.abc import Sequence

from spacy_structpred.context.hints import LOGIT
from spacy_structpred.pipeline.live.window import Heard
from spacy_structpred.tasks.punctuation.passage import set_of
from spacy_structpred.text.marks import COMMA, NO_MARK, QUESTION, STOP

NONE, NONE_OR_COMMA = int(set_of(NO_MARK)), int(set_of(NO_MARK, COMMA))
FINAL = int(set_of(STOP, QUESTION))
# The lead of a hint that the perceptrons hardly ever overrule
SURE = 3 * LOGIT // 2
# In seconds. Such a silence ends a sentence, unless the speaker has stopped in mid-clause.
_ENDING_SILENCE = 4.0

# A context model's best class, its second, and the lead of the best
Guess = Sequence[int]


def mark_options(word: Heard, following: Heard | None, has_ended: bool, hint: Guess | None) -> int:
    """As a set. A recogniser that punctuates is trusted, unless it has surely missed a stop."""
    if word.is_sound or not word.form.has_room_for_mark or not (following or has_ended):
        return NONE
    if following and following.starts_turn:
        return FINAL
    if not following or following.is_sound:
        return NONE if word.keeps_marks and hint and hint[0] == NO_MARK else FINAL
    if following.form.own_mark and following.form.core < 0:
        return NONE
    if (following.silence or 0) >= _ENDING_SILENCE:
        return NONE if hint and hint[0] == NO_MARK and hint[2] >= SURE else FINAL
    if word.keeps_marks:
        return NONE | FINAL if hint and hint[0] >= STOP and hint[2] >= LOGIT else NONE
    return NONE_OR_COMMA | FINAL


def hinted_mark(options: int, hint: Guess) -> int:
    if options >> hint[0] & 1:
        return hint[0]
    return NO_MARK if options & NONE else STOP


def preset_after(word: Heard, options: int) -> int:
    """1 if a sentence starts after the word, -1 if none does, and 0 if that is open."""
    if word.form.own_mark >= STOP or not options & NONE_OR_COMMA:
        return 1
    return 0 if options & FINAL else -1
