"""Tagging, parsing, coreference and users' own tasks. They work on arrays, and know no spaCy."""
