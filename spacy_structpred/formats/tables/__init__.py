"""CSV and TSV, whose rows are read as records."""
