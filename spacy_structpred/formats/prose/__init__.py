"""Running text, a sentence a line, and Markdown."""
