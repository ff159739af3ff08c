"""Training and evaluation on top of spaCy's own training loop."""
