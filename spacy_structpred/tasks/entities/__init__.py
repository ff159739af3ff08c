"""Find named entities."""
