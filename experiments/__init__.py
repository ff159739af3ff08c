"""The dissertation's experiments on open data. project.yml runs the modules."""
