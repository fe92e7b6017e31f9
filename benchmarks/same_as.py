"""How often an entity gets its own article, measured on Wikipedia's links whose text is an ambiguous name.

    python benchmarks/same_as.py ../shared/data/enwiki-sample

The same dump must be loaded. A quarter of its articles supply the documents, and their links are taken out of the
network first, or each would point straight at its answer. An entity is the paragraphs that link one name to one
article. The weights were fitted on the other half of the names.
"""

import argparse
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np

from namesakes.disambig.articles.candidates import CandidateArticles
from namesakes.disambig.articles.same_as import choose, rate_articles
from namesakes.disambig.training.held_out import cases_of, hold_out
from namesakes.disambig.training.same_as import as_strangers, inquiry_for, withheld
from namesakes.graph.network.articles import read_articles
from namesakes.graph.network.network import Network
from namesakes.loader import find_dumps
from namesakes.loader.paragraphs import read_article_texts


def without_aliases(inquiry):
    """The sample's empty page "Leyte" is often only another title for "Leyte (island)", so no choice is wrong."""
    owners, rows, articles, links, all_links = inquiry.candidates
    kept = np.array([bool(article.summary) or "(" in article.title for article in articles])
    all_links = all_links - np.bincount(owners, links * ~kept).astype(np.int64)[owners]
    articles = list(compress(articles, kept))
    return inquiry._replace(
        candidates=CandidateArticles(owners[kept], rows[kept], articles, links[kept], all_links[kept])
    )


def answers(inquiry, chooser):
    """The page id that each entity gets, or -1."""
    chosen = [choose([rated], [1])[0] for rated in rate_articles(inquiry, chooser)]
    return np.array([one.article.id if one else -1 for one in chosen])


def measure(held, read, cases, chooser=None):
    cache, right = held.cache, np.array([case.row for case in cases])
    whole = inquiry_for(cache, read, cases, "en")
    pages = cache.ids[right]
    articles = read(pages.tolist())
    has_text = np.array([bool(articles[page].summary) for page in pages.tolist()])
    subsets = {
        "Without likely aliases": True,
        "of those, the article has text": has_text,
        "of those, biographies": np.array([articles[page].kind == "person" for page in pages.tolist()]),
        "of those, three or more paragraphs": np.array([len(case.paragraphs) >= 3 for case in cases]),
    }
    print("| Entities | Count | Right | Wrong | None | Withheld: none | Unlinked too | Most linked | Strangers: none |")
    for prepare, chosen in ((lambda inquiry: inquiry, {"All": True}), (without_aliases, subsets)):
        inquiry = prepare(whole)
        owners, rows = inquiry.candidates[:2]
        given = answers(inquiry, chooser)
        famous = dict(sorted(zip(owners, rows, strict=True), key=lambda pair: len(cache.inlinks_of(pair[1]))))
        columns = [
            given == pages,
            (given != pages) & (given >= 0),
            given < 0,
            answers(withheld(inquiry, right, linked=True), chooser) < 0,
            answers(withheld(inquiry, right, linked=False), chooser) < 0,
            np.array([famous.get(at) == row for at, row in enumerate(right)]),
        ]
        has_rivals = np.bincount(owners, minlength=len(cases)) > 1
        is_offered = np.isin(np.arange(len(cases)), owners[rows == right[owners]])
        for label, subset in chosen.items():
            mask = has_rivals & is_offered & subset
            refused = answers(prepare(as_strangers(whole, read, mask)), chooser) < 0
            shares = " | ".join(f"{column[mask].mean():.3f}" for column in (*columns, refused))
            print(f"| {label} | {mask.sum():,} | {shares} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dump", type=Path)
    network = Network.open()
    held = hold_out(network, read_article_texts(find_dumps([parser.parse_args().dump])))
    cases = [case for case in cases_of(held, for_fitting=False) if case.is_ambiguous]
    measure(held, partial(read_articles, network.database), cases)


if __name__ == "__main__":
    main()
