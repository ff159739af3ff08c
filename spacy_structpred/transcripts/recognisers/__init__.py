"""Read what speech recognisers write: the JSON of each maker, and CTM."""
