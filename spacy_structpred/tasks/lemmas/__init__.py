"""Find the lemma of each word."""
