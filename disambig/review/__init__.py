"""Explains and corrects a run."""
