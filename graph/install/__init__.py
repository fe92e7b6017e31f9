"""Puts a network's tables into Neo4j."""
