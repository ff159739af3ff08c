PAIR_ATOMS: tuple[str, ...]
