"""Outputs that are for people to look through: a web page and a table of characters."""
