"""Annotate files: in this process, or on Ray."""
