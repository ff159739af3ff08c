"""The spaCy components: the only place where tasks meet a Doc."""
