"""Kozareva & Ravi's topic model."""
