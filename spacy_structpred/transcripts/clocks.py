"""Times as files write them, and the time that speech takes."""

# Seconds for a character
USUAL_PACE = 0.07
FASTEST_PACE = 0.03

_TWO_DIGITS = [f"{number:02}" for number in range(60)]  # A format is slow to apply.


def seconds(timestamp: str) -> float:
    fields = reversed(timestamp.replace(",", ".").split(":"))
    return round(sum(float(field) * 60**place for place, field in enumerate(fields)), 6)


def clock(time: float) -> str:
    minutes, second = divmod(int(time), 60)
    return f"{str(minutes // 60).zfill(2)}:{_TWO_DIGITS[minutes % 60]}:{_TWO_DIGITS[second]}"
