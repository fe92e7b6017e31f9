"""What one document says about the name's bearer. A reading does not depend on the other documents."""

import re
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from .....graph.support.arrays import Floats, Hashes, Ints
from .....graph.text.folding import fold, words
from .....graph.text.tokens import AFTER_PUNCTUATION, CAPITALISED, tokenise
from ....document import Document
from ....language.rarity import rarity
from ....pile import Pile
from ....terms import among
from ..encoders.catalogue import EmbeddingModel
from .passages import between_mentions, keywords, passage, surroundings
from .placed_words import AROUND, PlacedWords, smallest
from .qualifiers import listed_bearers

_NEAR = 8
_STEM = 5
_CONTENT_WORD = 0.15
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_MOST_ENTRIES, _LISTED_SHARE = 30, 0.6
_ENTRY_END = re.compile(r"\n|(?<=[\w)]{2})[.;!?]\s")
_HOST = re.compile(r"(?:\w+://)?(?:www\d*\.)?([^/:?#]*)([^?#]*)")


class Bag(NamedTuple):
    terms: Hashes
    weights: Floats


@dataclass
class Reading:
    key: tuple[bytes, str]
    """Sorts documents by what they say."""
    bags: dict[str, Bag]
    passages: dict[str, str]
    """Short texts to embed, without the name."""
    between_mentions: list[str]
    """The text around its middle mention, in pieces that the name stood between."""
    topic_words: str
    topic_weights: dict[str, Floats]
    """For each view, one weight for each of `topic_words`."""
    traits: dict[str, float]
    initials: frozenset[str]
    """Of the middle names that its mentions have."""
    mentions: int
    listed_bearers: int
    entries: list[Bag]
    """If it looks like a list, each line or sentence that has the full name."""
    vectors: dict[str, Floats] = field(default_factory=dict)
    embedded_by: EmbeddingModel | None = None


def read_pile(pile: Pile, language: str) -> list[Reading]:
    return [
        _read(document, PlacedWords(text, tokens, mentions, document, pile.name, language))
        for document, text, tokens, mentions in zip(pile.documents, pile.texts, pile.tokens, pile.mentions, strict=True)
    ]


def _read(document: Document, said: PlacedWords) -> Reading:
    content = np.flatnonzero(said.rarity > _CONTENT_WORD)
    hashes, rare, distance = said.hashes[content], said.rarity[content], said.distance[content]
    around = (0.1 + np.exp(-distance / AROUND)).astype(np.float32)
    pairs = hashes[:-1] * _MIXER + hashes[1:]
    pair_rarity = (rare[:-1] + rare[1:]) / 2
    capital = said.flags[content] & CAPITALISED > 0
    near = smallest(distance, 150)
    stems = tokenise(" ".join(word[:_STEM] for word in said.spelt(content[near]))).hashes
    nearness = np.exp(-np.minimum(distance[near], 40) / _NEAR)
    digest = blake2b(f"{document.url} {said.text}".encode(errors="replace"), digest_size=8).digest()
    bags = {
        "page": _bag(hashes, rare),
        "rare": _bag(hashes, rare**3, around),
        "around": _bag(hashes, rare, around**2),
        "near": _bag(hashes[near], rare[near], nearness),
        "stems": _bag(stems, rare[near], nearness**0.25),
        "beside": _beside(said, digest),
        "phrases": _bag(pairs, pair_rarity),
        "names": _bag(hashes[capital], rare[capital], around[capital]),
        **_address_bags(document, said),
    }
    distinct = content[np.unique(hashes, return_index=True)[1]]
    topic_weights = {
        "nearby topics": _for_embeddings(bags["around"], said.rarity[distinct]),
        "page topics": _for_embeddings(bags["page"], said.rarity[distinct]),
    }
    mentions = said.mentions
    traits = {
        "length": np.log1p(len(content)) / 4,
        "full mentions": np.log1p(mentions.full.sum()),
        "short mentions": np.log1p((~mentions.full).sum()) / 2,
        "name in title": bool(said.name) and said.name[-1] in words(document.title or ""),
        "among names": (capital & (distance <= 20)).sum() / max((distance <= 20).sum(), 1),
    }
    return Reading(
        (digest, document.id),
        bags,
        {
            "passage": passage(said),
            "keywords": keywords(said, distinct, topic_weights["nearby topics"]),
            "surroundings": surroundings(said),
        },
        between_mentions(said),
        " ".join(said.spelt(distinct)),
        topic_weights,
        traits,
        _initials(said),
        len(mentions.firsts),
        listed_bearers(document.text, said.tokens, mentions),
        _entries(said, content, len(document.text)),
    )


def _bag(terms: Hashes, rarities: Floats, closeness: Floats | None = None) -> Bag:
    """A term weighs its rarity, times the closeness of its closest use, and a little more for each other."""
    distinct, which = np.unique(terms, return_inverse=True)
    closeness = np.ones(len(terms)) if closeness is None else closeness.astype(np.float64)
    closest, rarest = np.full(len(distinct), 1e-9), np.zeros(len(distinct))
    np.maximum.at(closest, which, closeness)
    rarest[which] = rarities
    uses = np.bincount(which, closeness, len(distinct)) / closest
    return Bag(distinct, (rarest * closest * (1 + np.log(np.maximum(uses, 1)))).astype(np.float32))


def _for_embeddings(bag: Bag, rarities: Floats) -> Floats:
    """The rarest words are mostly other people's names, which tell an embedding little."""
    weights: Floats = bag.weights / rarities * np.where(rarities < 0.9, np.minimum(rarities, 0.5), 0.25)
    return weights


def _beside(said: PlacedWords, digest: bytes) -> Bag:
    """A term of the document's own keeps a shared "is a" from being a perfect match."""
    close = said.distance <= 2
    bag = _bag(said.hashes[close], said.rarity[close] + 0.1, 1 / (1 + said.distance[close]))
    return Bag(np.append(bag.terms, np.frombuffer(digest, "<u8")), np.append(bag.weights, np.float32(0.25)))


def _address_bags(document: Document, said: PlacedWords) -> dict[str, Bag]:
    address = _HOST.match((document.url or "").lower())
    host, path = (address[1], address[2]) if address else ("", "")
    heading = tokenise(f"{document.title or ''} {host.rpartition('.')[0]} {path.rsplit('.', 1)[0]}").hashes
    heading = heading[~among(heading, said.own) & (rarity(heading, said.language) > 0)]
    labels = host.split(".")
    domain = labels[-3:] if len(labels) > 2 and len(labels[-2]) <= 3 and len(labels[-1]) == 2 else labels[-2:]
    places = (domain, [host, "host"], [host, *path.split("/")[1:-1][:1], "folder"]) if host else ()
    site = tokenise(" ".join(fold("".join(place)).replace(" ", "") for place in places)).hashes
    return {"heading": _bag(heading, rarity(heading, said.language)), "site": _bag(site, np.ones(len(site)))}


def _entries(said: PlacedWords, content: Ints, length: int) -> list[Bag]:
    starts = said.tokens.starts[said.mentions.firsts[said.mentions.full]]
    starts = starts[starts < length]
    if len(starts) < 2:
        return []
    ends = np.array([found.end() for found in _ENTRY_END.finditer(said.text, 0, length)] + [length])
    named = np.unique(np.searchsorted(ends, starts, "right"))
    content = content[said.fields[content] == 0]
    entry_of = np.searchsorted(ends, said.tokens.starts[said.places[content]], "right")
    opens_line = sum(said.text[start - 1] == "\n" for start in starts.tolist())
    is_list = 2 * opens_line > len(starts) > 3 or np.isin(entry_of, named).sum() > _LISTED_SHARE * len(content)
    if len(named) < 2 or not is_list:
        return []
    entries = [content[entry_of == entry] for entry in named[:_MOST_ENTRIES]]
    return [_bag(said.hashes[entry], said.rarity[entry]) for entry in entries if len(entry) > 1]


def _initials(said: PlacedWords) -> frozenset[str]:
    mentions, tokens = said.mentions, said.tokens
    longer = mentions.firsts[mentions.ends - mentions.firsts == len(said.name) + 1]
    longer = longer[among(tokens.hashes[longer], said.own) & (tokens.flags[longer + 1] & AFTER_PUNCTUATION == 0)]
    return frozenset(fold(word)[:1] for word in said.spelt_at(longer + 1))
