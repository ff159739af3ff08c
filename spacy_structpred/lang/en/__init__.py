"""English: its word lists and rules, which `language.py` puts behind the interface."""
