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
    min_gap: float = flag(0.0, "Between two subtitles.", "SECONDS")
    max_reading_speed: float = flag(20.0, "In characters a second; 0 is no limit.", "N")
    highlight_words: bool = flag(False, "In WebVTT, light each word up as it is said.")
    # Off by default, because a recogniser's SPEAKER_00 tells viewers nothing.
    speaker_names: bool = flag(False, "Show `Agent: ` in the first subtitle of a turn.")

    def __post_init__(self) -> None:
        for name in ("max_lines", "max_line_length"):
            value = getattr(self, name)
            if not (isinstance(value, int) and value >= 1):
                raise ValueError(f"{name} must be a whole number from 1 up, not {value!r}.")
        if not (isinstance(self.max_reading_speed, int | float) and self.max_reading_speed >= 0):
            raise ValueError(
                f"max_reading_speed must be from 0 up, not {self.max_reading_speed!r}."
            )
        for name, least in {
            "min_duration": 0,
            "min_gap": 0,
            "max_duration": SHORTEST_DURATION,
        }.items():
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

    def reading_time(self, n_characters: int) -> float:
        """In seconds."""
        speed = self.max_reading_speed
        return min(n_characters / speed, self.max_duration) if speed else 0.0
