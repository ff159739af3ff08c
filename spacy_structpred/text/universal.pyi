UNIVERSAL_TAGS: tuple[str, ...]
TAG_COLUMNS: tuple[str, ...]
