"""Shares many names between processes or machines."""
