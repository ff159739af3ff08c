CLUSTER_ATOMS: tuple[str, ...]
