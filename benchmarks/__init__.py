"""Speed, memory and accuracy measurements. Run the modules with `python -m`."""
