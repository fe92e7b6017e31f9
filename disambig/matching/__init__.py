"""Which documents are about subjects that the user already knows."""
