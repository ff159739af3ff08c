"""Steps of the workflows in project.yml. Run the modules with `python -m`."""
