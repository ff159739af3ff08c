"""Tagging: XPOS, UPOS and morphological features, chosen together for each word."""
