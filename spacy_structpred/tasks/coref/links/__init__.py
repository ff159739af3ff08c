"""The latent tree: a search that gives each mention an antecedent, or none."""
