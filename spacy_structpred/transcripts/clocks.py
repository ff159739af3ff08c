"""Times as files write them, and the time that speech takes."""

from functools import lru_cache

# Seconds for a character
USUAL_PACE = 0.07
FASTEST_PACE = 0.03

# A format is slow to apply.
_TWO_DIGITS = [f"{number:02}" for number in range(60)]
_THREE_DIGITS = [f"{number:03}" for number in range(1000)]


def seconds(timestamp: str) -> float:
    fields = reversed(timestamp.replace(",", ".").split(":"))
    return round(sum(float(field) * 60**place for place, field in enumerate(fields)), 6)


def clock(time: float) -> str:
    minutes, second = divmod(int(time), 60)
    return f"{_hour_and_minute(minutes)}:{_TWO_DIGITS[second]}"


def exact_clock(milliseconds: int, decimal_mark: str) -> str:
    minute, second = _hour_and_minute(milliseconds // 60_000), milliseconds // 1000 % 60
    return f"{minute}:{_TWO_DIGITS[second]}{decimal_mark}{_THREE_DIGITS[milliseconds % 1000]}"


@lru_cache(maxsize=4)
def _hour_and_minute(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"
