"""What a document's title and URL say."""

import re

import numpy as np

from ......graph.support.arrays import Hashes
from ......graph.support.hashing import among
from ......graph.text.folding import fold
from ......graph.text.tokens import tokenise
from .....document import Document
from .....language.rarity import rarity
from ..features import Bag, bag_of

_HOST = re.compile(r"(?:\w+://)?(?:www\d*\.)?([^/:?#]*)([^?#]*)")


def host_and_path(url: str | None) -> tuple[str, str]:
    address = _HOST.match((url or "").lower())
    return (address[1], address[2]) if address else ("", "")


def address_bags(document: Document, name: Hashes, language: str) -> dict[str, Bag]:
    host, path = host_and_path(document.url)
    heading = tokenise(f"{document.title or ''} {host.rpartition('.')[0]} {path.rsplit('.', 1)[0]}").hashes
    heading = heading[~among(heading, name) & (rarity(heading, language) > 0)]
    labels = host.split(".")
    domain = labels[-3:] if len(labels) > 2 and len(labels[-2]) <= 3 and len(labels[-1]) == 2 else labels[-2:]
    places = (domain, [host, "host"], [host, *path.split("/")[1:-1][:1], "folder"]) if host else ()
    site = tokenise(" ".join(fold("".join(place)).replace(" ", "") for place in places)).hashes
    return {"heading": bag_of(heading, rarity(heading, language)), "site": bag_of(site, np.ones(len(site)))}
