"""Metrics, the scorers that spaCy calls, and a test of significance."""
