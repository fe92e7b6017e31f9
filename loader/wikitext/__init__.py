"""Compiled parsers of a dump's XML and wikitext."""
