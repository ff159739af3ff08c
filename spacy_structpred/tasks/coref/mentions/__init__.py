"""Find the mentions of a parsed document, and describe each by itself."""
