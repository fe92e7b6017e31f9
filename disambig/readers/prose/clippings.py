"""A news database's download, which has many articles in one file: Nexis, Factiva and ProQuest."""

import re
from dataclasses import replace

from ...document import Document

_OPENS = re.compile(
    r"^[ \t\f]*(?:\d+ of \d+ DOCUMENTS?|(?:Document|Dokument) \d+ (?:of|von|de) \d+)[ \t]*$", re.MULTILINE
)
_CLOSES = re.compile(
    r"^[ \t]*(?:End of Document|Document [A-Za-z0-9]{6,10}(?:19|20)\d{6}[a-z0-9]{9})[ \t]*$", re.MULTILINE
)
_BODY = re.compile(r"^Body[ \t]*$", re.MULTILINE)
_ABOUT_THE_COPY = re.compile(
    r"^[ \t]*(Length|Load-Date|Language|Publication-Type|Document-Type|Journal Code|Section):[ \xa0]+(.{1,100})$",
    re.MULTILINE | re.IGNORECASE,
)
_DATE = re.compile(r"(?:\d{1,2}\.? [^\W\d]+|[^\W\d]+ \d{1,2},?) (?:19|20)\d\d\b.{0,40}")
_COVER = re.compile(r"\A\s*\Z|Download Request|Search Terms|Nexis|ProQuest")
_SENTENCE = re.compile(r"[a-z]{2} [a-z]+ [a-z]+\.(?:\s|$)")


def articles_in(document: Document, prefix: str) -> list[Document]:
    """The document itself, unless it is such a download."""
    if not any(word in document.text for word in ("ocument", "OCUMENT", "okument")):
        return [document]
    if len(pieces := _OPENS.split(document.text)) > 2:
        pieces = pieces[1:] if _COVER.search(pieces[0]) else pieces
    elif len(pieces := _CLOSES.split(document.text)) > 2:
        # What follows the last article is the pages' headers, unless it has sentences.
        pieces = pieces if _SENTENCE.search(pieces[-1]) else pieces[:-1]
    else:
        return [document]
    return [_article(f"{prefix}{number}", piece.strip(), number == 1) for number, piece in enumerate(pieces, 1)]


def _article(id: str, text: str, is_first: bool) -> Document:
    fields = {label.title(): value.strip() for label, value in _ABOUT_THE_COPY.findall(text)}
    article = Document(id, _tidy(_ABOUT_THE_COPY.sub("", text)), fields=fields)
    head, *body = _BODY.split(article.text, maxsplit=1)
    lines = list(filter(None, map(str.strip, head.split("\n"))))
    dates = [at for at, line in enumerate(lines) if _DATE.fullmatch(line)]
    if body and dates and (at := dates[-1]) > 1:
        # Above the first article's headline stands the list of all of them.
        title, text = " ".join(lines[at - 2 if is_first else 0 : at - 1]), "\n\n".join([*lines[at + 1 :], *body])
    elif dates[:1] == [at := 1]:
        title, text = None, article.text.partition(lines[at])[2]
    else:
        return article
    return replace(
        article, text=_tidy(text), title=title, fields={"Source": lines[at - 1], "Date": lines[at], **fields}
    )


def _tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", text).strip()
