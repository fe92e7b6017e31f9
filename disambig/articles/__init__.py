"""Which of a name's Wikipedia articles some documents are about."""
