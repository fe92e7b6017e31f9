"""Rebuilds the weights that Namesakes ships, in place."""

import json
import lzma
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from pathlib import Path

from ...graph.errors import InputError
from ...graph.network.articles import ArticleText
from ...graph.network.network import Network
from ...graph.support.progress import log
from ..methods.auto.cases import ENCODERS
from ..methods.auto.encoders.encoder import encoder_of
from ..methods.auto.encoders.lens import SHIPPED_LENSES
from ..methods.auto.judge.model import RECORDS, save_shipped
from .lens import fit_lens, lens_passages
from .lexicon import rebuild_lexicon
from .matching import rebuild_odds
from .name_lessons import rebuild_tagger
from .records import fit_records_judge
from .sets.wiki import WikiBearers, find_bearers
from .texts import LENS_SHARES, MEANINGS, fit_text_judge, text_sets
from .wiki_weights import rebuild_wiki_weights

_LINKED_NEWS = ("reuters-128", "wiki-fair")


class Workshop:
    """`data` holds the labelled sets, `articles` are the sample wiki's, and `network` gives that wiki loaded."""

    def __init__(self, data: Path, articles: Sequence[ArticleText], network: Callable[[], Network]) -> None:
        self._data, self._articles, self._network = data, articles, network

    def rebuild(self, chosen: Collection[str] = ()) -> None:
        """By default every part. Each is fitted to those before it."""
        parts = {
            "lexicon": lambda: rebuild_lexicon(
                sorted((self._data / "enwiki-sample").glob("*multistream[0-9].xml.bz2"))
            ),
            "tagger": lambda: rebuild_tagger(self._data, self._articles),
            "lenses": self._lenses,
            "texts": self._texts,
            "records": lambda: save_shipped(RECORDS, fit_records_judge(self._data)),
            "match": lambda: rebuild_odds(self._data),
            "wiki": self._wiki,
        }
        if unknown := sorted(set(chosen) - parts.keys()):
            raise InputError(f"There is no part {unknown[0]!r}. Choose from {', '.join(parts)}.")
        for name, rebuild in parts.items():
            if name in chosen or not chosen:
                log.info("Rebuilding %s.", name)
                rebuild()

    @cached_property
    def _bearers(self) -> WikiBearers:
        return find_bearers(self._articles)

    def _lenses(self) -> None:
        for judge, model in ENCODERS.items():
            fit_lens(lens_passages(self._bearers, LENS_SHARES[judge]), encoder_of(model)).save(model, SHIPPED_LENSES)

    def _texts(self) -> None:
        sets = text_sets(self._data, self._bearers)
        for judge in MEANINGS:
            save_shipped(judge, fit_text_judge(sets, judge))

    def _wiki(self) -> None:
        files = (lzma.decompress((self._data / "news" / f"{name}.jsonl.xz").read_bytes()) for name in _LINKED_NEWS)
        stories = [json.loads(line) for content in files for line in content.splitlines()]
        rebuild_wiki_weights(self._network(), self._articles, stories)
