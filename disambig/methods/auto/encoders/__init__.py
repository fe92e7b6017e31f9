"""Language models that turn passages into vectors."""
