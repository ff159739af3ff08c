"""Who speaks each quote and to whom, and so who its I and you are."""
