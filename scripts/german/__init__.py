"""How the German package is made."""
