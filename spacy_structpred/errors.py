"""What bad input raises, and how to say it."""

INPUT_ERRORS = (ValueError, OSError, MemoryError)


def describe(error: BaseException) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return "Out of memory." if isinstance(error, MemoryError) else str(error).strip()
