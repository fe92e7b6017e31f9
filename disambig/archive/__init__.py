"""Everyone in some documents: finding names, joining their mentions, and telling their bearers apart."""
