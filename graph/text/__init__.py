"""Folding, the tokeniser and phrase tables."""
