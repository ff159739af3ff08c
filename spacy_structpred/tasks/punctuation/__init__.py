"""Restore the marks and the case that a transcript lacks."""
