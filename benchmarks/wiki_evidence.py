"""What a loaded wiki adds to the default method, as the gain in B-cubed F.

    python benchmarks/wiki_evidence.py ../shared/data/enwiki-sample [CORPUS...]

The same dump must be loaded. The texts are sentences of a quarter of its articles, whose links are taken out of the
network, about the half of the names that nothing was fitted on. A smaller wiki keeps only some articles' links.
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np

from namesakes.disambig import Auto, Pile, Settings, read_corpus
from namesakes.disambig.articles.known_bearers import knowledge_of
from namesakes.disambig.methods.auto.grouping.blocks import group
from namesakes.disambig.methods.auto.grouping.copies import Originals
from namesakes.disambig.training.held_out import hold_out, without_links_from
from namesakes.disambig.training.sets.known_bearers import KnownPile, known_piles
from namesakes.graph.network.articles import read_articles
from namesakes.graph.network.network import Network
from namesakes.loader import find_dumps
from namesakes.loader.paragraphs import read_article_texts

SHARES = (1 / 16, 1 / 4, 1)
ABSENT = 2


def scores(known_pile, caches, read, chooser):
    """Without a wiki, and with each. The documents are read and embedded once."""
    labelled, aliases = known_pile
    pile = Pile(labelled.name, labelled.documents, aliases=aliases)
    case, found = Auto().case(pile, Settings()), []
    for cache in (None, *caches):
        known = knowledge_of(pile, cache, read, "en", chooser) if cache else [None] * len(pile)
        for reading, one in zip(case.clues.readings, known, strict=True):
            reading.knowledge = one
        originals = Originals(case.clues)
        found.append(labelled.score(originals.spread(group(originals.clues, case.judge, Settings())).labels).b3_f)
    return found


def report(held, read, corpora, chooser=None, for_fitting=False):
    sets = known_piles(held, for_fitting=for_fitting)
    sets["people, none with an article"] = [KnownPile(one, aliases[:ABSENT]) for one, aliases in sets["people"]]
    sets |= {path.name: [KnownPile(one, []) for one in read_corpus(path)] for path in corpora}
    chance = np.random.default_rng(0).random(len(held.cache))
    caches = [without_links_from(held.cache, chance > share) for share in SHARES]
    print(f"| Set | Piles | No wiki | {' | '.join(f'{len(cache.inlinks):,} links' for cache in caches)} |")
    for label, piles in sets.items():
        table = np.array([scores(pile, caches, read, chooser) for pile in piles])
        gains = (f"{gain.mean():+.3f} ± {gain.std() / len(gain) ** 0.5:.3f}" for gain in table.T[1:] - table.T[0])
        print(f"| {label} | {len(piles)} | {table[:, 0].mean():.3f} | {' | '.join(gains)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dump", type=Path)
    parser.add_argument("corpora", type=Path, nargs="*")
    arguments, network = parser.parse_args(), Network.open()
    held_out = hold_out(network, read_article_texts(find_dumps([arguments.dump])))
    report(held_out, partial(read_articles, network.database), arguments.corpora)
