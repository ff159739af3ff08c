"""Rewrite a text with its pronouns replaced by what they stand for."""
