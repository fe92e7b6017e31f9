"""Fits the default method's model to labelled names."""
