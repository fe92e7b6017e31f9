"""The stages from dumps to a network's tables."""
