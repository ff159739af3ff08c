"""Times as files write them, and the time that speech takes."""

# Seconds for a character
USUAL_PACE = 0.07
FASTEST_PACE = 0.03


def seconds(timestamp: str) -> float:
    fields = reversed(timestamp.replace(",", ".").split(":"))
    return round(sum(float(field) * 60**place for place, field in enumerate(fields)), 6)


def clock(time: float) -> str:
    minutes, second = divmod(int(time), 60)
    return f"{minutes // 60:02}:{minutes % 60:02}:{second:02}"
