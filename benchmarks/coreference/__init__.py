"""Measures of coreference, a module for each."""
