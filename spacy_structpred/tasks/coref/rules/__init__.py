"""All that a resolver goes by beside its weights. `rules.py` is the way in."""
