"""Dependency parsing with Swap, within given sentences or while finding them."""
