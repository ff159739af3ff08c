from dataclasses import dataclass
from math import inf

SHORTEST_DURATION = 0.001  # The files count in milliseconds.


@dataclass(frozen=True, kw_only=True)
class SubtitleOptions:
    """The keywords that the writers of subtitles take."""

    max_lines: int = 2
    max_line_length: int = 42  # A wide character, as of Chinese, counts as two.
    min_duration: float = 5 / 6  # In seconds.
    max_duration: float = 7.0
    speaker_names: bool = False  # A turn starts like `Agent: `.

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
