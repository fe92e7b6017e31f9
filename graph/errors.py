"""Every failure that Namesakes expects. The message is written for the user."""

from collections.abc import Sequence


class NamesakesError(Exception):
    """The root of all errors below."""


class InputError(NamesakesError):
    """A file, a document or an option cannot be used as given."""


class LimitError(InputError):
    """The input is past a stated limit."""


class DumpError(InputError):
    """A dump is damaged, or is no dump."""


class QueryError(InputError):
    """Neo4j refused a user's Cypher."""


class NotFoundError(NamesakesError):
    """No run, document, entity or concept has that name."""


class UnknownTitleError(NotFoundError):
    """A title names no concept. `suggestions` holds titles that do."""

    def __init__(self, message: str, suggestions: Sequence[str] = ()) -> None:
        hint = f" Try: {'; '.join(suggestions)}" if suggestions else ""
        super().__init__(message + hint)
        self.suggestions = list(suggestions)


class NoNetworkError(NamesakesError):
    """The work needs a wiki and none is loaded."""


class ConflictError(NamesakesError):
    """The work would overwrite something, or other work is in its way."""


class FormatVersionError(NamesakesError):
    """Stored data comes from a newer release."""


class DownloadError(NamesakesError):
    """A download failed or did not match its checksum."""


class ServerError(NamesakesError):
    """Neo4j cannot be started, reached or used."""


class CancelledError(NamesakesError):
    """The user stopped the work."""


def check_format(what: str, found: int, known: int) -> None:
    if found > known:
        raise FormatVersionError(
            f"This {what} has format {found}, and this release reads formats up to {known}. "
            "Upgrade Namesakes. Nothing was changed."
        )
