"""Wikipedia as a semantic network in Neo4j, and the runs saved beside it."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
