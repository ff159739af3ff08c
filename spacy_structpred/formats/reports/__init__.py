"""Outputs that are for people to look through: a web page, and tables of characters and quotes."""
