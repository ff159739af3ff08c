"""Plain text with times in it: lyrics, and transcripts as Otter, YouTube and Whisper give them."""
