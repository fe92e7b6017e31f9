"""One name's documents as a method sees them. Each view is worked out once, when first asked for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..graph.errors import NoNetworkError
from ..graph.support.threads import lazy
from ..graph.text.tokens import AFTER_BLANK_LINE, Tokens, tokenise
from .document import Document
from .names.mentions import Mentions, NameFinder

if TYPE_CHECKING:
    from ..graph.network.network import Network
    from .concepts.recognition import ConceptVector

NEEDS_WIKI = "This method needs a wiki, and none is loaded. Run `namesakes load simplewiki`, or use the default method."


class Pile:
    def __init__(
        self,
        name: str,
        documents: Sequence[Document],
        network: "Network | None" = None,
        window: int | None = None,
    ) -> None:
        self.name = name
        self.documents = list(documents)
        self.network = network
        self.window = window

    def __len__(self) -> int:
        return len(self.documents)

    @lazy
    def texts(self) -> list[str]:
        """Each document's `content`, which the places in `tokens` refer to."""
        return [document.content for document in self.documents]

    @lazy
    def tokens(self) -> list[Tokens]:
        """The context: every word, or those in the window. A document without the name is kept whole."""
        whole = [tokenise(text) for text in self.texts]
        if self.window is None:
            return whole
        finder = NameFinder(self.name)
        return [_near(tokens, finder.find(tokens), self.window) for tokens in whole]

    @lazy
    def mentions(self) -> list[Mentions]:
        finder = NameFinder(self.name)
        return [finder.find(tokens) for tokens in self.tokens]

    @lazy
    def concepts(self) -> "list[ConceptVector]":
        """Weighted and not yet pruned."""
        from .concepts.recognition import recognise

        return recognise(self.required_network, self.tokens, self.mentions)

    @property
    def required_network(self) -> "Network":
        if self.network is None:
            raise NoNetworkError(NEEDS_WIKI)
        return self.network


def _near(tokens: Tokens, mentions: Mentions, window: int) -> Tokens:
    if not len(mentions.firsts):
        return tokens
    kept = np.zeros(len(tokens.hashes), bool)
    for first, end in zip(mentions.firsts, mentions.ends, strict=True):
        kept[max(first - window, 0) : end + window] = True
    flags = tokens.flags.copy()
    flags[1:][~kept[:-1]] |= AFTER_BLANK_LINE
    return Tokens(tokens.hashes[kept], tokens.starts[kept], tokens.ends[kept], flags[kept])
