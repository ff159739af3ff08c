"""Structured-perceptron components for spaCy.

Every spaCy process imports this module to find the factories, so it stays light.
"""

__version__ = "0.1.0"
