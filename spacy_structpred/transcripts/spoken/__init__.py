"""What every writer starts from: the readable words of a Doc, each with its own time."""
