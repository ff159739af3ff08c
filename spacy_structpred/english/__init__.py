"""Every English word list and rule. The tasks know none of them."""
