"""How well names are found and told apart, before any judge: python benchmarks/names_found.py ../shared/data

The gold of the BBC archive is made here by plain patterns, which share nothing with the finder. That of WePS is
its annotators'.
"""

import argparse
import json
import lzma
import re
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

from namesakes.disambig.document import Document
from namesakes.disambig.evaluation.corpora import LabelledName, read_corpus
from namesakes.disambig.names.identity import contradiction
from namesakes.disambig.pile import gather

FULL_NAME = re.compile(r"(?<![\w'-])(?=([A-Z][a-z]+) ([A-Z][a-z]+)(?![\w-]))")
ADDRESSED = re.compile(r"\b(?:Mr|Mrs|Ms|Dr) ([A-Z][a-z]+)\b(?! [A-Z])")
LEAST_ARTICLES = 2
SAME_PEOPLE = [
    ("Bernie Ebbers", "Bernard Ebbers"),
    ("Christopher Leslie", "Chris Leslie"),
    ("Edward Heath", "Ted Heath"),
    ("Eliot Spitzer", "Elliot Spitzer"),
    ("Vince Cable", "Vincent Cable"),
]
"""Model-labelled, from reading the passages. The figures are also given without them."""


def shared_surnames(articles: list[Document]) -> dict[str, set[str]]:
    """Each full name whose surname others have too, with the articles that spell it out.

    A pair of capitalised words is a person's name if one article has it and also "Mr" or the like with its second
    word, and its first word is never in lower case.
    """
    lower = Counter(word for one in articles for word in re.findall(r"\b[a-z]+\b", one.content))
    holders, people = defaultdict(set), set()
    for article in articles:
        addressed = set(ADDRESSED.findall(article.content))
        for given, family in FULL_NAME.findall(article.content):
            holders[given, family].add(article.id)
            if family in addressed and not lower[given.lower()] and given not in ("Mr", "Mrs", "Ms", "Dr", "Sir"):
                people.add((given, family))
    bearers = Counter(family for _, family in people)
    chosen = (name for name in sorted(people) if bearers[name[1]] > 1 and len(holders[name]) >= LEAST_ARTICLES)
    return {" ".join(name): holders[name] for name in chosen}


def search_the_archive(data: Path, show: bool) -> None:
    with lzma.open(data / "news" / "bbc.jsonl.xz", "rt", encoding="utf-8") as file:
        articles = [Document(row["id"], row["text"], title=row["title"]) for row in map(json.loads, file)]
    gold = shared_surnames(articles)
    right = kept = by_surname = literal = wanted_in_all = 0
    for name, spelt_out in gold.items():
        forms = next((forms for forms in SAME_PEOPLE if name in forms), ())
        wanted = spelt_out | {one.id for one in articles if any(form in one.content for form in forms)}
        candidates = [one for one in articles if name.split()[1].lower() in one.content.lower()]
        pile = gather(name, candidates).pile
        found = {one.id for one in pile.documents}
        right, kept, by_surname = right + len(found & wanted), kept + len(found), by_surname + len(candidates)
        literal, wanted_in_all = literal + len(found & spelt_out), wanted_in_all + len(wanted)
        if show:
            for document, bearer in zip(pile.documents, pile.bearers, strict=True):
                if document.id not in wanted:
                    print("  also", name, document.id, [document.content[a - 12 : b + 8] for a, b in bearer.spans[:1]])
            for id in wanted - found:
                print("  missed", name, id)
    print(f"BBC: {len(gold)} names in {wanted_in_all} articles. Precision {right / kept:.3f}, ", end="")
    print(f"recall {right / wanted_in_all:.3f}. The surname alone: precision {wanted_in_all / by_surname:.3f}.")
    print(f"Precision if only the very spelling is right: {literal / kept:.3f}.")


def contradictions_against_gold(names: list[LabelledName], show: bool) -> None:
    pairs, wrong, several = Counter(), Counter(), Counter()
    for name in names:
        pile = gather(name.name, name.documents).pile
        items = Counter(one.id for one in pile.documents)
        for id, count in items.items():
            if id in name.gold:
                several[count > 1, len(name.gold[id]) > 1] += 1
                if show and count > 1 and len(name.gold[id]) == 1:
                    parts = [one for one, page in zip(pile.bearers, pile.documents, strict=True) if page.id == id]
                    print("  parted", id, [(one.forms[0], len(one.forms), *one.identity[1:]) for one in parts[:4]])
        alone = [
            (name.gold[one.id], identity)
            for one, identity in zip(pile.documents, pile.identities, strict=True)
            if items[one.id] == 1 and len(name.gold.get(one.id, ())) == 1
        ]
        slips = Counter()
        for (ours, a), (theirs, b) in combinations(alone, 2):
            reason = contradiction(a, b) or "any pair"
            pairs[reason] += 1
            wrong[reason] += bool(ours & theirs)
            slips[a.name.given, a.name.generation, *a[1:], b.name.given, b.name.generation, *b[1:]] += bool(
                ours & theirs and reason != "any pair"
            )
        if show and +slips:
            print("  wrong", name.name, (+slips).most_common(3))
    for reason, count in pairs.most_common():
        print(f"WePS-1, {reason.replace('any pair', 'no contradiction')}: {count} pairs, {wrong[reason]} one person")
    print(f"Pages with several bearers: {several[True, True] + several[True, False]}; gold has several in ", end="")
    print(f"{several[True, True]} of them, and in {several[False, True]} others.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with news and weps")
    parser.add_argument("--show", action="store_true", help="list the disagreements")
    arguments = parser.parse_args()
    search_the_archive(arguments.data, arguments.show)
    contradictions_against_gold(read_corpus(arguments.data / "weps" / "weps1-train.tar.xz"), arguments.show)
