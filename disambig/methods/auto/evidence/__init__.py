"""What each document says of its bearer, and how two compare."""
