"""Rates pairs of bearers, and each place in a grouping."""
