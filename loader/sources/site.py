"""Which wiki a dump comes from, and its namespaces."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit
from xml.etree import ElementTree

from .languages import Conventions, conventions_of

ARTICLES, FILES, TEMPLATES, CATEGORIES = 0, 6, 10, 14

# These work in every wiki, though its header lists only the local names.
_CANONICAL = {"media": -2, "special": -1, "talk": 1, "image": FILES, "image talk": FILES + 1} | {
    name + suffix: key + step
    for name, key in [
        ("user", 2),
        ("project", 4),
        ("wikipedia", 4),
        ("file", FILES),
        ("mediawiki", 8),
        ("template", TEMPLATES),
        ("help", 12),
        ("category", CATEGORIES),
    ]
    for step, suffix in enumerate(["", " talk"])
}


@dataclass(frozen=True)
class Site:
    wiki: str
    language: str
    capitalises: bool
    namespaces: dict[str, int]
    """By lower-case name."""

    @property
    def conventions(self) -> Conventions:
        return conventions_of(self.language)

    @property
    def own_prefixes(self) -> tuple[str, ...]:
        """The interwiki prefixes that lead back here. `w:` is the English Wikipedia's."""
        return ("w", "en") if self.wiki == "enwiki" else (self.wiki.rpartition("wik")[0].replace("_", "-"),)

    @classmethod
    def from_header(cls, root: ElementTree.Element) -> Site:
        """`root` is a dump's `<mediawiki>` element, which may lack `<siteinfo>`."""
        tag = root.get("{http://www.w3.org/XML/1998/namespace}lang", "en")
        language = tag.lower().partition("-")[0].replace("simple", "en")
        known = conventions_of(language)
        aliases = {FILES: known.file_aliases, TEMPLATES: known.template_aliases, CATEGORIES: known.category_aliases}
        namespaces = _CANONICAL | {name: key for key in aliases for name in aliases[key].lower().split("|") if name}
        for namespace in root.iterfind(".//{*}namespace"):
            if namespace.text and namespace.text.strip():
                namespaces[namespace.text.strip().lower()] = int(namespace.get("key", ""))
        capitalises = root.findtext(".//{*}case", "").strip() != "case-sensitive"
        wiki = root.findtext(".//{*}dbname", "").strip() or _wiki_at(root.findtext(".//{*}base", ""))
        return cls(wiki or f"{language}wiki", language, capitalises, namespaces)


def _wiki_at(address: str) -> str | None:
    """Dumps before schema 0.9 name only their main page."""
    found = re.fullmatch(r"([\w-]+)\.(wik\w+)\.org", urlsplit(address.strip()).hostname or "")
    return found and found[1].replace("-", "_") + found[2].replace("wikipedia", "wiki")
