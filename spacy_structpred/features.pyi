from collections.abc import Iterable, Mapping

class Templates:
    names: tuple[str, ...]
    atom_sources: Mapping[str, int]
    atoms_used: frozenset[str]
    n_atoms: int
    def __init__(self, lines: Iterable[str], atom_sources: Mapping[str, int]) -> None: ...
    def __len__(self) -> int: ...

class StateReader: ...
