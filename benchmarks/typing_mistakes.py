"""How often a title with one typing mistake finds its article first, in the wiki of NAMESAKES_HOME.

    python benchmarks/typing_mistakes.py [TITLES] [SEED]

Each of the most linked titles (1,000 by default) gets one mistake, of a kind and at a place drawn at random.
A mistake that spells another title leads to that one, and counts as a miss. The weights were chosen on seed 0.
"""

import random
import string
import sys
import time
from collections import Counter

import numpy as np
from measuring import header, row

from namesakes.graph import Network
from namesakes.graph.errors import UnknownTitleError

KINDS = ("swapped", "lost", "added", "changed")
ALL, NO_TITLE = "all", "all that spell no other title"


def mistyped(title: str, kind: str, rng: random.Random) -> str:
    at, letter = rng.randrange(len(title)), rng.choice(string.ascii_lowercase)
    head, this, tail = title[:at], title[at], title[at + 1 :]
    typed = (
        head
        + {
            "swapped": tail[:1] + this + tail[1:],
            "lost": tail,
            "added": letter + this + tail,
            "changed": letter + tail,
        }[kind]
    )
    return typed if typed.casefold() != title.casefold() else mistyped(title, rng.choice(KINDS), rng)


def first_answer(network: Network, typed: str) -> str | None:
    try:
        return network.concept(typed).title
    except UnknownTitleError as error:
        return next(iter(error.suggestions), None)


def main(count: int = 1_000, seed: int = 1) -> None:
    network, rng = Network.open(), random.Random(seed)
    titles = network.cache.titles(np.argsort(-np.diff(network.cache.inlink_offsets), kind="stable")[:count])
    tried: Counter[str] = Counter()
    right: Counter[str] = Counter()
    seconds = []
    for title in titles:
        kind = rng.choice(KINDS)
        typed = mistyped(title, kind, rng)
        started = time.perf_counter()
        answer = first_answer(network, typed)
        seconds.append(time.perf_counter() - started)
        rows = [kind, ALL, *[NO_TITLE] * (network.find([typed]) == [None])]
        tried.update(rows)
        right.update(rows * (answer == title))
        if answer != title:
            print(f"{typed!r} gave {answer!r}, not {title!r}", file=sys.stderr)
    header("Mistake", "Titles", "The article first")
    for kind in (*KINDS, ALL, NO_TITLE):
        row(kind, tried[kind], f"{right[kind] / tried[kind]:.1%}")
    print("\nMilliseconds: median {:.0f}, 95th percentile {:.0f}".format(*1000 * np.percentile(seconds, [50, 95])))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
