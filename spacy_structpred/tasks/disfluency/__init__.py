"""Find the fillers, repeats and abandoned starts of speech."""
