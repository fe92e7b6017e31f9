"""Rebuilds the weights that are learnt from a wiki's own links."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from ...graph.network.articles import ArticleText, read_articles
from ...graph.network.network import Network
from ..articles.known_bearers import BEARERS_FILE
from ..articles.same_as import SAME_AS_FILE
from ..concepts.linking import LINKER_FILE
from .held_out import hold_out
from .known_bearers import fit_known_bearers
from .linker import adapt_linker, fit_linker, labelled_texts
from .same_as import fit_same_as


def rebuild_wiki_weights(
    network: Network, articles: Iterable[ArticleText], stories: Iterable[Mapping[str, Any]], folder: Path | None = None
) -> None:
    """`articles` are those of the loaded dump, and `stories` are news with labelled mentions; see `labelled_texts`.

    The weights replace the shipped ones, unless a `folder` is given for them.
    """
    held = hold_out(network, articles)
    linker = adapt_linker(fit_linker(held), network.cache, labelled_texts(network, stories))
    read, language = partial(read_articles, network.database), network.info.language
    same_as, bearers = fit_same_as(held, read, language), fit_known_bearers(held, read, language)
    for chooser, shipped in ((linker, LINKER_FILE), (same_as, SAME_AS_FILE), (bearers, BEARERS_FILE)):
        chooser.save(folder / shipped.name if folder else shipped)
