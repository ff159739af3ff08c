"""Rules about who the people of a text are: its names, and its narrators."""
