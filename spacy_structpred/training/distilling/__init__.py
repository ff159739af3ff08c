"""Make a whole pipeline from what another spaCy pipeline says of raw text."""
