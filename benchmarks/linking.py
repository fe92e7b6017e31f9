"""How often `annotate` links a labelled mention to the right article.

    python benchmarks/linking.py ../shared/data/news/reuters-2020.jsonl.xz [MORE...]

A mention gets the link that overlaps it most. Precision is over the mentions that get one, also those that should
have none. Recall is over the mentions whose article the loaded wiki has.
"""

import argparse
import json
import lzma
from pathlib import Path

from namesakes.disambig import Document, annotate
from namesakes.graph import Network


def read_stories(path):
    return [json.loads(line) for line in lzma.decompress(path.read_bytes()).splitlines()]


def articles_of(network, stories):
    """The wiki's own title for each labelled one, or None."""
    titles = sorted({mention["title"] for story in stories for mention in story["mentions"] if mention["title"]})
    return {title: concept and concept.title for title, concept in zip(titles, network.find(titles), strict=True)}


def outcomes(stories, links, articles):
    """For each mention: its right title or None, and its link's title or None. `links` are (start, end, title)."""
    for story, found in zip(stories, links, strict=True):
        for mention in story["mentions"]:
            overlaps = [(min(end, mention["end"]) - max(start, mention["start"]), title) for start, end, title in found]
            overlap, title = max(overlaps, default=(0, None))
            yield articles.get(mention["title"]), title if overlap > 0 else None


def precision_and_recall(pairs):
    right = sum(given is not None and given == wanted for wanted, given in pairs)
    return right / sum(given is not None for _, given in pairs), right / sum(wanted is not None for wanted, _ in pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("gold", type=Path, nargs="+")
    network = Network.open()
    print("| Set | Mentions | With an article | Precision | Recall |")
    for path in parser.parse_args().gold:
        stories = read_stories(path)
        annotated = annotate([Document(str(at), story["text"]) for at, story in enumerate(stories)], network)
        links = [[(*span, concept.title) for concept in found for span in concept.spans] for _, found in annotated]
        pairs = list(outcomes(stories, links, articles_of(network, stories)))
        known = sum(wanted is not None for wanted, _ in pairs)
        print(
            "| {} | {:,} | {:,} | {:.3f} | {:.3f} |".format(path.name, len(pairs), known, *precision_and_recall(pairs))
        )


if __name__ == "__main__":
    main()
