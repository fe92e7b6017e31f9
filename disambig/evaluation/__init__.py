"""Scores methods on labelled names."""
