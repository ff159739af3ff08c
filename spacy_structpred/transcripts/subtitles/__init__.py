"""Write subtitles: SRT and WebVTT."""
