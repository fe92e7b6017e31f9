"""The managed Neo4j, and connections to any."""
