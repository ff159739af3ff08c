"""What every reader and writer shares: opening files, their limits, and the options of reading."""
