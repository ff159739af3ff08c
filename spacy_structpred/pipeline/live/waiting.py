"""Where the final words end, so that a number or a term is final as a whole."""

from collections.abc import Sequence

from spacy_structpred.doc.written_forms.number_reader import is_number_word
from spacy_structpred.lang import NumberWords
from spacy_structpred.pipeline.live.showing import Group
from spacy_structpred.pipeline.live.window import Heard

_LONGEST_WAIT = 40  # In words
# It takes so many other words to be sure that a number has ended: "five | per cent".
_WORDS_AFTER_NUMBER = 2


def end_of_final(
    words: Sequence[Heard], groups: Sequence[Group], n_due: int, numbers: NumberWords | None
) -> int:
    """One that has ended is final early. A number that may go on is final late."""
    due = [group for group in groups if group.first < n_due]
    end = due[-1].stop if due else n_due
    if not (due and numbers) or _has_ended(words[end - 1 :], numbers):
        return end
    start = end
    while due and (due[-1].is_rewritten or _may_be_in_number(words[due[-1].first], numbers)):
        start = due.pop().first
    is_number = any(_is_number(word, numbers) for word in words[start : end + 1])
    return start if is_number and end - start <= _LONGEST_WAIT else end


def _has_ended(words: Sequence[Heard], numbers: NumberWords) -> bool:
    """Whether a number that has the first of these words cannot go on beyond the last."""
    if any(word.form.own_mark for word in words) or any(word.follows_break for word in words[1:]):
        return True
    return sum(not _may_be_in_number(word, numbers) for word in words[1:]) >= _WORDS_AFTER_NUMBER


def _is_number(word: Heard, numbers: NumberWords) -> bool:
    return is_number_word(word.form.text.lower(), numbers)


def _may_be_in_number(word: Heard, numbers: NumberWords) -> bool:
    text = word.form.text.lower()
    is_link = text == numbers.conjunction or text in numbers.articles or text in numbers.and_a_half
    return is_link or _is_number(word, numbers)
