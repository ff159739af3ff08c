ATOMS: dict[str, int]
FAR_FROM_FILLER: int
