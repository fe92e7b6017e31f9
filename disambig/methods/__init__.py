"""The methods by name. Each is imported only when it is asked for."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from ...graph.errors import InputError

if TYPE_CHECKING:
    from .base import Method

METHODS = {
    "auto": "methods.auto.method:Auto",
    "ws": "methods.ws:WikipediaSemantics",
    "ws-same-weight": "methods.ws:SameWeight",
    "concept": "methods.concept:ConceptCosine",
    "bow": "methods.bow:BagOfWords",
    "social": "methods.social:SocialNetwork",
    "lda": "methods.lda.method:Lda",
    "second-order": "methods.second_order:SecondOrder",
    "one-in-one": "methods.trivial:OneInOne",
    "all-in-one": "methods.trivial:AllInOne",
}


def get_method(method: str | Method) -> Method:
    """A built-in method, or a user's own as an object or as `module:Class`."""
    from .base import Method

    if isinstance(method, Method):
        return method
    if method.lower() in METHODS:
        found = resolve_name(f"namesakes.disambig.{METHODS[method.lower()]}")
    elif ":" in method:
        try:
            found = resolve_name(method)
        except (ImportError, AttributeError, ValueError) as error:
            raise InputError(f"Cannot import the method {method!r}: {error}. Is it on PYTHONPATH?") from error
    else:
        raise InputError(f"Unknown method {method!r}. Choose from {', '.join(METHODS)}, or give module:Class.")
    if not (isinstance(found, type) and issubclass(found, Method)):
        raise InputError(f"{method} is not a subclass of namesakes.disambig.Method.")
    return found()
