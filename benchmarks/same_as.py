"""How often an entity gets its own article, measured on Wikipedia's links whose text is an ambiguous name.

    python benchmarks/same_as.py ../shared/data/enwiki-sample [--fit]

The same dump must be loaded. A quarter of its articles supply the documents, and their links are taken out of the
network first, or each would point straight at its answer. An entity is the paragraphs that link one name to one
article. Half of the names are for `--fit`, which prints the weights, and the other half are for measuring.
"""

import argparse
import bz2
import html
import random
import re
import zlib
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from namesakes.disambig.document import Document
from namesakes.disambig.pile import Pile
from namesakes.disambig.profiles import same_as
from namesakes.disambig.profiles.context import context_of
from namesakes.disambig.profiles.entity_facts import stated_facts
from namesakes.disambig.profiles.key_phrases import wiki_phrases
from namesakes.graph.network.articles import Article
from namesakes.graph.network.cache import Cache
from namesakes.graph.network.network import Network
from namesakes.graph.support.arrays import offsets_of
from namesakes.graph.text.folding import fold

MOST_DOCUMENTS = 10

_PAGE = re.compile(r"<title>[^<]*</title>.*?<id>(\d+)</id>.*?<text[^>]*>([^<]*)<", re.DOTALL)
_ASIDE = re.compile(r"<ref[^>]*/>|<ref.*?</ref>|\{\{[^{}]*\}\}|<[^>]*>|''+", re.DOTALL)
_LINK = re.compile(r"\[\[(?:([^\[\]|]*)\|)?([^\[\]|]*)\]\]")
_BIRTHS = re.compile(r"\d+ births")

Paragraphs = dict[tuple[str, str], dict[int, str]]
"""By name and target, then by the linking page's id."""


class Case(NamedTuple):
    name: str
    title: str
    evidence: same_as.Surroundings
    candidates: list[same_as.Candidate]

    @property
    def article(self) -> Article:
        return next(article for _, article in self.candidates if article.title == self.title)


def is_held_out(page: int) -> bool:
    return zlib.crc32(str(page).encode()) % 4 == 0


def is_for_fitting(name: str) -> bool:
    return zlib.crc32(fold(name).encode()) % 2 == 0


def read_paragraphs(dump: Path) -> Paragraphs:
    """Only links whose text is the target's title without its brackets: the name is then a form without them."""
    found: Paragraphs = defaultdict(dict)
    for part in sorted(dump.glob("*multistream[0-9].xml.bz2")):
        for page, source in _PAGE.findall(bz2.decompress(part.read_bytes()).decode()):
            lines = _ASIDE.sub("", html.unescape(source)).split("\n") if is_held_out(int(page)) else []
            for line in (line for line in lines if len(line) > 120 and (line[0].isalpha() or line[0] == '"')):
                prose = _LINK.sub(r"\2", line)
                for target, name in _LINK.findall(line):
                    if name[:1].isupper() and (target or name).partition(" (")[0] == name:
                        found[name, target or name].setdefault(int(page), prose)
    return found


def without_held_out_links(cache: Cache) -> Cache:
    kept = ~np.array([is_held_out(page) for page in cache.ids.tolist()])
    outgoing = np.diff(cache.outlink_offsets)
    incoming = kept[cache.inlinks]
    return replace(
        cache,
        outlinks=cache.outlinks[np.repeat(kept, outgoing)],
        outlink_offsets=offsets_of(outgoing * kept).astype(cache.outlink_offsets.dtype),
        inlinks=cache.inlinks[incoming],
        inlink_offsets=offsets_of(incoming.astype(np.int64))[cache.inlink_offsets].astype(cache.inlink_offsets.dtype),
    )


def cases_of(network: Network, paragraphs: Paragraphs) -> list[Case]:
    """Names that two or more articles have as their title, with or without brackets."""
    bearers: dict[str, set[str]] = defaultdict(set)
    for title in network.cache.titles(np.arange(len(network.cache))):
        bearers[title.partition(" (")[0]].add(title)
    cases, candidates = [], {}
    for (name, title), texts in paragraphs.items():
        if len(bearers[name]) < 2 or title not in bearers[name]:
            continue
        if name not in candidates:
            candidates[name] = same_as.candidates_for(network, name)
        if len(candidates[name]) < 2:
            continue
        pile = Pile(name, [Document(str(page), text) for page, text in list(texts.items())[:MOST_DOCUMENTS]])
        context = context_of(pile, "en")
        wiki, facts = wiki_phrases(network.cache, context), stated_facts(pile, range(len(pile)))
        [evidence] = same_as.evidence_of(context, wiki, np.zeros(len(pile), np.int64), [facts])
        cases.append(Case(name, title, evidence, candidates[name]))
    return cases


def without_aliases(cases: list[Case]) -> list[Case]:
    """The sample's empty page "Leyte" is often only another title for "Leyte (island)", so no choice is wrong."""
    kept = [
        c._replace(candidates=[x for x in c.candidates if x.article.summary or "(" in x.article.title]) for c in cases
    ]
    return [c for c in kept if len(c.candidates) > 1 and c.title in (article.title for _, article in c.candidates)]


def strangers(cases: list[Case]) -> list[Case]:
    """Each entity under another's name, like a private person who shares a name with famous ones."""
    others = random.Random(0).sample(cases, len(cases))
    pairs = zip(cases, others, strict=True)
    return [case._replace(name=o.name, candidates=o.candidates) for case, o in pairs if o.name != case.name]


def outcome(cache: Cache, case: Case) -> tuple[bool, ...]:
    """With the article there: right, wrong, none. Without it: none. Then: the most linked candidate is right."""
    others = [candidate for candidate in case.candidates if candidate.article.title != case.title]
    [present], [withheld] = (same_as.link(cache, case.name, [case.evidence], c) for c in (case.candidates, others))
    is_right = present is not None and present.title == case.title
    famous = max(case.candidates, key=lambda candidate: len(cache.inlinks_of(candidate.row)))
    is_wrong = present is not None and not is_right
    return is_right, is_wrong, present is None, withheld is None, famous.article.title == case.title


def measure(cache: Cache, cases: list[Case]) -> None:
    distinct = without_aliases(cases)
    subsets = {
        "All": cases,
        "Without likely aliases": distinct,
        "of those, the article has text": [case for case in distinct if case.article.summary],
        "of those, biographies": [case for case in distinct if any(map(_BIRTHS.fullmatch, case.article.categories))],
        "of those, three or more paragraphs": [case for case in distinct if case.evidence.documents >= 3],
    }
    print("| Entities | Count | Right | Wrong | None | Withheld: none | Most linked is right | Strangers: none |")
    for label, chosen in subsets.items():
        refused = [same_as.link(cache, c.name, [c.evidence], c.candidates) == [None] for c in strangers(chosen)]
        shares = [*np.mean([outcome(cache, case) for case in chosen], axis=0), np.mean(refused)]
        print(f"| {label} | {len(chosen):,} | {' | '.join(f'{share:.2f}' for share in shares)} |")


def fit(cache: Cache, cases: list[Case]) -> None:
    """Maximises the likelihood of the right choice among the candidates and "none", under all three conditions."""
    from scipy.optimize import minimize

    cases = without_aliases(cases)
    trials = [*cases, *strangers(cases)]
    tables = [same_as.features(cache, [case.evidence], case.candidates)[0] for case in trials]
    rows, owners = np.concatenate(tables), np.repeat(np.arange(len(trials)), list(map(len, tables)))
    is_right = np.array([article.title == case.title for case in trials for _, article in case.candidates])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = rows @ weights
        total, slopes = -scores[is_right].sum(), -is_right.astype(float)
        for odds in (np.exp(scores), np.exp(scores) * ~is_right):
            sums = 1 + np.bincount(owners, odds)
            total, slopes = total + np.log(sums).sum(), slopes + odds / sums[owners]
        return total + weights @ weights / 2, slopes @ rows + weights

    weights = minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x
    print(dict(zip(same_as.WEIGHTS, weights.round(2).tolist(), strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dump", type=Path)
    parser.add_argument("--fit", action="store_true")
    arguments = parser.parse_args()
    network = Network.open()
    network.cache = without_held_out_links(network.cache)
    paragraphs = read_paragraphs(arguments.dump)
    chosen = {key: texts for key, texts in paragraphs.items() if is_for_fitting(key[0]) == arguments.fit}
    (fit if arguments.fit else measure)(network.cache, cases_of(network, chosen))


if __name__ == "__main__":
    main()
