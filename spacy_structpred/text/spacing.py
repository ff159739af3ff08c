"""Which text is written without blanks between its words, and which marks go with words."""

import re
from string import punctuation

FINAL_MARKS = ".?!…。？！"
MARKS_AROUND_WORDS = f"{punctuation}“”‘’«»„—–…"
# Thai and Lao, Burmese, Khmer, and then Chinese and Japanese with their marks.
UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u30ff\u31f0-\u31ff\u3400-\u9fff\uf900-\ufaff"
    "\uff01-\uff9f\U00020000-\U0003ffff]"
)
# Korean has blanks, also around the Chinese characters in it.
_HANGUL = re.compile("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7af]")
_NEAR = 20  # In characters


def needs_blank(before: str, after: str) -> bool:
    """Whether a blank belongs between two words, lines or segments. Their own are ignored."""
    before, after = before.rstrip()[-_NEAR:], after.lstrip()[:_NEAR]
    if not (before and after) or (before + after).isascii() or _HANGUL.search(before + after):
        return bool(before and after)
    in_before, in_after = UNSPACED.search(before), UNSPACED.search(after)
    if in_before and in_after:
        return _is_in_spaced_word(before[-1]) and _is_in_spaced_word(after[0])
    # A number or a foreign name is a part of the sentence around it. A foreign phrase is not.
    is_at_edge = UNSPACED.search(before[-1] + after[0])
    return not is_at_edge or len((after if in_before else before).split()) > 1


def _is_in_spaced_word(character: str) -> bool:
    return character.isalnum() and not UNSPACED.match(character)
