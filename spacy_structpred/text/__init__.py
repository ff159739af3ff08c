"""What the tasks share: words, tags and trees as arrays, with no spaCy in them."""
