"""Labelled names as users really have them: with their sites' footers, with copies, and among strangers."""

import random
from collections.abc import Sequence
from dataclasses import replace

from namesakes.disambig import Document, LabelledName

# The model has been trained on none of these.
FOOTERS = """
This site uses cookies to personalise content and analyse visits. By browsing you agree to our cookie policy.
© The Eastgate Chronicle. Reproduction without written permission is prohibited. Newsdesk, classifieds.
Confidentiality notice: this e-mail may contain privileged information. Any disclosure is forbidden.
Enjoyed this story? Follow Riverside Daily on Instagram and TikTok, or buy a gift subscription for a friend.
""".strip().splitlines()

_CHANGED_WORDS = 0.04


def with_footers(name: LabelledName, rng: random.Random) -> LabelledName:
    """Each document comes from one of two to four sites, whoever it is about."""
    footers = rng.sample(FOOTERS, rng.randint(2, 4))
    return replace(name, documents=[replace(d, text=f"{d.text}\n\n{rng.choice(footers)}") for d in name.documents])


def with_copies(name: LabelledName, rng: random.Random) -> LabelledName:
    """A mirror of each document, a few words short and with a line of its own. Only the originals are scored."""

    def mirrored(document: Document) -> Document:
        kept = (word for word in document.text.split(" ") if word in name.name or rng.random() > _CHANGED_WORDS)
        url = document.url and f"https://mirror.example/{rng.randrange(10**6)}"
        return replace(document, id=f"copy of {document.id}", text=f"{' '.join(kept)}\n\n(Reprinted.)", url=url)

    return replace(name, documents=[*name.documents, *map(mirrored, name.documents)])


def with_strangers(name: LabelledName, archive: Sequence[Document], rng: random.Random) -> LabelledName:
    """Twice as many news articles are added. Nothing vouches for them."""
    strangers = [replace(d, id=f"stranger {d.id}", name=None) for d in rng.sample(archive, 2 * len(name.documents))]
    return replace(name, documents=[*name.documents, *strangers])
