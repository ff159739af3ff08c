"""Rules about who speaks each quote, and to whom. `attribution.py` is the way in."""
