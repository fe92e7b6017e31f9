"""The labelled names that the shipped model learns from, by kind of document."""
