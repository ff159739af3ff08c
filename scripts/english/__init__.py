"""How the bundled English weights are made: the steps of the workflow `english`."""
