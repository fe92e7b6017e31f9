from dataclasses import dataclass, field
from typing import Any

EMPTY = "it is empty"
"""The `problem` of a document that was read, and has neither a word nor a field that counts as evidence."""


@dataclass(frozen=True)
class Document:
    """A blank line in `text` separates blocks; a single line break does not."""

    id: str
    text: str
    name: str | None = None
    title: str | None = None
    url: str | None = None
    snippet: str | None = None
    problem: str | None = None
    """Why it could not be read, in which case `text` is empty."""
    fields: dict[str, Any] = field(default_factory=dict, hash=False)
    """Every other column of the input, as JSON values under the user's own headings."""
    margins: str = field(default="", repr=False, compare=False)
    """The menus, banners and small print that were left out of `text`. A block that bears the name is taken back."""

    @property
    def content(self) -> str:
        """Everything that it says. `text` comes first, so places in it hold here too."""
        return "\n\n".join([self.text, *filter(None, (self.title, self.snippet))])

    @property
    def is_empty(self) -> bool:
        """It has nothing to be judged by, whether or not it could be read. A record needs no text."""
        return not self.content.strip() and (bool(self.problem) or not any(self.fields.values()))
