"""Finds, downloads and opens dumps."""
