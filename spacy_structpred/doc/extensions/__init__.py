"""What users read off an annotated Doc: the `._` extensions and noun chunks."""
