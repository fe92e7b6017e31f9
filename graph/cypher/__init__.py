"""Users' own queries, their confinement, and recipes."""
