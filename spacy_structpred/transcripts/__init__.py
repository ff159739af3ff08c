"""Speech as text: what recognisers and captions give, its times and turns, and subtitles."""
