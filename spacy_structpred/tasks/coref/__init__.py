"""Coreference with latent antecedent trees (Björkelund 2019, chapter 3)."""
