"""Read the files of captions: SRT, WebVTT and SBV."""
