from dataclasses import dataclass
from math import inf

from spacy_structpred.files.options import flag

SHORTEST_DURATION = 0.001  # The files count in milliseconds.


@dataclass(frozen=True, kw_only=True)
class SubtitleOptions:
    """The keywords that the writers of subtitles take."""

    max_lines: int = flag(2, "Of a subtitle.", "N")
    # A wide character, as of Chinese, counts as two.
    max_line_length: int = flag(42, "Of a subtitle, in characters.", "N")
    min_duration: float = flag(5 / 6, "Of a subtitle.", "SECONDS")
    max_duration: float = flag(7.0, "Of a subtitle.", "SECONDS")
    speaker_names: bool = flag(False, "Show `Agent: ` in the first subtitle of a turn.")

    def __post_init__(self) -> None:
        for name in ("max_lines", "max_line_length"):
            value = getattr(self, name)
            if not (isinstance(value, int) and value >= 1):
                raise ValueError(f"{name} must be a whole number from 1 up, not {value!r}.")
        for name, least in (("min_duration", 0), ("max_duration", SHORTEST_DURATION)):
            value = getattr(self, name)
            if not (isinstance(value, int | float) and least <= value < inf):
                raise ValueError(
                    f"{name} must be a number of seconds from {least} up, not {value!r}."
                )
        if self.min_duration > self.max_duration:
            raise ValueError(
                f"min_duration ({self.min_duration:.3g} s) must not be more than "
                f"max_duration ({self.max_duration:.3g} s)."
            )
