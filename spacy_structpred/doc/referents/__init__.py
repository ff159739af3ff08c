"""Who or what a cluster is: its name, its kind, its voice, and how a mention finds it."""
