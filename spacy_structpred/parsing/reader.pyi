ATOMS: dict[str, int]
