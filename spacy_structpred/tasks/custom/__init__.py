"""Tasks that users write in Python."""
