"""What lies between a word and the one before it."""

from enum import IntEnum


class Gap(IntEnum):
    NONE = 0
    SPACE = 1
    LINE_BREAK = 2
    BLANK_LINE = 3  # The first word of a text has this too.


def gap_of(whitespace: str) -> Gap:
    # With the dot, the last line counts even if it is empty. A page break is no blank line.
    n_breaks = len(f"{whitespace.replace(chr(12), '')}.".splitlines()) - 1
    if n_breaks > 1 or "\N{PARAGRAPH SEPARATOR}" in whitespace:
        return Gap.BLANK_LINE
    return Gap.LINE_BREAK if n_breaks else Gap.SPACE if whitespace else Gap.NONE
