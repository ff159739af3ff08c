"""Teach a context model from raw text. No other folder imports PyTorch."""
