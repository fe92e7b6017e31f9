"""Recognises, links and aligns Wikipedia's concepts."""
