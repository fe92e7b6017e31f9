"""A document's language, and how telling its words are."""
