"""A Doc as a list of annotated words, which is what the formats with a word a row have."""
