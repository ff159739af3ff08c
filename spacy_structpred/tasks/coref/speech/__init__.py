"""Who speaks each quote, and to whom. `tasks/coref/speakers.py` is the way in."""
