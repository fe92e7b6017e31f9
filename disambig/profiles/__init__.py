"""Says who each entity is."""
