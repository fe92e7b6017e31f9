"""Parses names, and finds their bearers in documents."""
