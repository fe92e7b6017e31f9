"""From what a user names to the dump files that it means."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ...graph.errors import InputError
from .folders import missing_parts

_WIKI = re.compile(r"[a-z][a-z0-9_]*wik(i|tionary|ibooks|inews|iquote|isource|iversity|ivoyage)")
_DUMP = re.compile(r"(?i).*\.(xml|bz2|gz)")
# What Wikimedia publishes beside a dump. Its "stub" dumps have the same pages without their text.
_COMPANION = re.compile(
    r"(?i)^\.|\.(txt|sql|json)\b|\.(md|html|torrent|md5|sha\d+)$|sums$|^(_success|readme)$|-rss\.xml$"
    r"|-(abstract|pages-logging|stub-articles|stub-meta-\w+)\d*\.xml|-all-titles"
)
_UNFINISHED = re.compile(r"(?i).*\.xml.*\.(part|crdownload|aria2)")


def find_dumps(
    sources: Sequence[str | Path],
    *,
    date: str | None = None,
    later_needs: Callable[[int], dict[Path, int]] = lambda size: {},
) -> list[Path]:
    """The dumps among files and in folders. A wiki's name, such as `simplewiki`, downloads its dump.

    That is a recent complete one, or the one of `date` (2026-10-01 or 20261001). A file or folder of the same name
    comes before a download. From a download's size, `later_needs` gives the bytes that must also be free, by folder.
    """
    wikis = [source for source in sources if _is_wiki(source)]
    if date is not None and not wikis:
        raise InputError("A date chooses which dump to download: give it with a wiki's name, such as simplewiki.")
    if wikis:
        if len(set(map(str, sources))) > 1:
            raise InputError(f"A network holds one wiki: give {wikis[0]} alone, or only files.")
        from .downloading import download_dump

        return download_dump(str(wikis[0]).lower(), date, later_needs)
    dumps = [dump for source in sources for dump in _dumps_at(Path(source).expanduser())]
    if not dumps:
        raise InputError("No dump was given, only index files or notes, if anything. Give the .xml.bz2 file.")
    return list(dict.fromkeys(dumps))


def _is_wiki(source: str | Path) -> bool:
    return bool(_WIKI.fullmatch(str(source).lower())) and not Path(source).exists()


def _dumps_at(path: Path) -> list[Path]:
    if path.is_file():
        return [] if _COMPANION.search(path.name) else [path]
    if not path.is_dir():
        raise InputError(f"{path} is not a file, a folder or the name of a wiki (such as simplewiki or dewiki).")
    if missing := missing_parts(path):
        raise InputError(
            f"{path} is an unfinished download: it lacks {missing[0]}. Load the wiki by name to finish it."
        )
    files = sorted(file for file in path.iterdir() if file.is_file() and not _COMPANION.search(file.name))
    for file in files:
        if _UNFINISHED.fullmatch(file.name):
            raise InputError(f"{file} is an unfinished download. Finish it or remove it.")
    dumps = [file for file in files if _DUMP.fullmatch(file.name)]
    if not dumps:
        raise InputError(f"{path} holds no dump (.xml, .xml.bz2 or .xml.gz).")
    return dumps
