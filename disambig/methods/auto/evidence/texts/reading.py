"""What one text says about the name's bearer."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from ......graph.support.arrays import Bools, Floats, Hashes, Ints
from ......graph.support.hashing import MIXER, HashIndex
from ......graph.text.tokens import CAPITALISED, tokenise
from .....articles.known_bearers import Knowledge
from .....names.mentions import Mentions
from .....pile import Pile
from ..base import Reading
from ..features import Bag, bag_of
from .addresses import address_bags
from .passages import keywords, named, passage, statement, surroundings
from .placed_words import AROUND, TEXT, TITLE, PlacedWords, Placement, name_hashes, smallest
from .qualifiers import listed_bearers
from .repeats import find_originals, find_repeats

TOPICS = ("nearby topics", "page topics")

_NEAR = 8
_STEM = 5
_CONTENT_WORD = 0.15
_MOST_ENTRIES, _LISTED_SHARE = 30, 0.6
_ENTRY_END = re.compile(r"[\n.;!?](?:(?<=\n)|(?<=[\w)]{2}.)\s)")


@dataclass
class TextReading(Reading):
    language: str
    passages: dict[str, str]
    """Short texts to embed."""
    topic_words: str
    topic_weights: dict[str, Floats]
    """For each view, one weight for each of `topic_words`."""
    traits: dict[str, float]
    mentions: int
    listed_bearers: int
    entries: list[Bag]
    """If it looks like a list, each line or sentence that has the full name."""
    knowledge: Knowledge | None = None


def read_texts(pile: Pile, languages: Sequence[str], views: Collection[str]) -> list[TextReading]:
    """Copies of a document get its reading. Only the passages and topics among `views` are worked out."""
    repeats, originals, name = find_repeats(pile, languages), find_originals(pile, languages), name_hashes(pile)
    readings = {
        at: _read(pile, at, repeats.placements[at], repeats.boilerplate[at], languages[at], name, views)
        for at in np.unique(originals).tolist()
    }
    return [readings[at] for at in originals.tolist()]


def _read(
    pile: Pile, at: int, placement: Placement, boilerplate: Bools, language: str, name: Hashes, views: Collection[str]
) -> TextReading:
    document, tokens, mentions = pile.documents[at], pile.tokens[at], pile.mentions[at]
    said = PlacedWords(pile.texts[at], tokens, placement, boilerplate, language)
    content = np.flatnonzero(said.rarity > _CONTENT_WORD)
    hashes, rare, distance = said.hashes[content], said.rarity[content], said.distance[content]
    around = (0.1 + np.exp(-distance / AROUND)).astype(np.float32)
    pairs = hashes[:-1] * MIXER + hashes[1:]
    pair_rarity = (rare[:-1] + rare[1:]) / 2
    capital = said.flags[content] & CAPITALISED > 0
    near = smallest(distance, 150)
    stems = tokenise(" ".join(word[:_STEM] for word in said.spelt(content[near]))).hashes
    nearness = np.exp(-np.minimum(distance[near], 40) / _NEAR)
    telling = f"{document.url} {said.text}{mentions.firsts[:1]}"
    digest = blake2b(telling.encode(errors="replace"), digest_size=8).digest()
    stated = said.stated[content]
    bags = {
        "page": bag_of(hashes, rare),
        "rare": bag_of(hashes, rare**3, around),
        "around": bag_of(hashes, rare, around**2),
        "near": bag_of(hashes[near], rare[near], nearness),
        "stems": bag_of(stems, rare[near], nearness**0.25),
        "beside": _beside(said, digest),
        "phrases": bag_of(pairs, pair_rarity),
        "names": bag_of(hashes[capital], rare[capital], around[capital]),
        "stated": bag_of(hashes[stated], rare[stated]),
        **address_bags(document, name, language),
    }
    distinct = content[HashIndex(hashes).find(bags["page"].terms)]
    topics = {view: bags[bag] for view, bag in zip(TOPICS, ("around", "page"), strict=True) if view in views}
    traits = {
        "length": np.log1p(len(content)) / 4,
        "full mentions": np.log1p(mentions.full.sum()),
        "short mentions": np.log1p((~mentions.full).sum()) / 2,
        "name in title": (placement.own & (placement.fields == TITLE)).any(),
        "telling": np.log1p(rare[stated].sum()),
        "titled": bool(len(bags["heading"].terms)),
        "capitals": len(bags["names"].terms) / max(len(distinct), 1),
        "rarity": bags["page"].weights.sum() / max(len(distinct), 1),
        "among names": (capital & (distance <= 20)).sum() / np.maximum((distance <= 20).sum(), 1),
    }
    cutters = {"passage": passage, "statement": statement, "surroundings": surroundings}
    passages = {view: cut(said) for view, cut in cutters.items() if view in views}
    if "named" in views:
        passages["named"] = named(said, pile.name)
    if "keywords" in views:
        passages["keywords"] = keywords(said, distinct, _for_embeddings(bags["around"], said.rarity[distinct]))
    return TextReading(
        (digest, document.id),
        pile.identities[at],
        bags,
        language,
        passages,
        " ".join(said.spelt(distinct)) if topics else "",
        {view: _for_embeddings(bag, said.rarity[distinct]) for view, bag in topics.items()},
        traits,
        len(mentions.firsts),
        listed_bearers(document.text, tokens, mentions),
        _entries(said, mentions, content, len(document.text)),
    )


def _for_embeddings(bag: Bag, rarities: Floats) -> Floats:
    """The rarest words are mostly other people's names, which tell an embedding little."""
    weights: Floats = bag.weights / rarities * np.where(rarities < 0.9, np.minimum(rarities, 0.5), 0.25)
    return weights


def _beside(said: PlacedWords, digest: bytes) -> Bag:
    """A term of the document's own keeps a shared "is a" from being a perfect match."""
    close = said.distance <= 2
    bag = bag_of(said.hashes[close], said.rarity[close] + 0.1, 1 / (1 + said.distance[close]))
    return Bag(np.append(bag.terms, np.frombuffer(digest, "<u8")), np.append(bag.weights, np.float32(0.25)))


def _entries(said: PlacedWords, mentions: Mentions, content: Ints, length: int) -> list[Bag]:
    starts = said.tokens.starts[mentions.firsts[mentions.full]]
    starts = starts[starts < length]
    if len(starts) < 2:
        return []
    ends = np.array([found.end() for found in _ENTRY_END.finditer(said.text, 0, length)] + [length])
    named = np.unique(np.searchsorted(ends, starts, "right"))
    content = content[said.fields[content] == TEXT]
    entry_of = np.searchsorted(ends, said.tokens.starts[said.places[content]], "right")
    opens_line = sum(said.text[start - 1] == "\n" for start in starts.tolist())
    is_list = 2 * opens_line > len(starts) > 3 or np.isin(entry_of, named).sum() > _LISTED_SHARE * len(content)
    if len(named) < 2 or not is_list:
        return []
    entries = [content[entry_of == entry] for entry in named[:_MOST_ENTRIES]]
    return [bag_of(said.hashes[entry], said.rarity[entry]) for entry in entries if len(entry) > 1]
