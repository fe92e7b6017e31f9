"""The secret that every request to the API must carry."""

import hmac
import secrets
from pathlib import Path

from ...graph.errors import InputError
from ...graph.server.home import Home
from ...graph.support.files import replacing

_SHORTEST = 16


def token_file(home: Home) -> Path:
    return home.folder / "token"


def token_for(home: Home, given: str | None = None) -> str:
    """The `given` one, or else the home's own, which is made on first use."""
    if given:
        return _checked(given, 'Make one with: python -c "import secrets; print(secrets.token_urlsafe())"')
    file = token_file(home)
    if not file.exists():
        with home.lock("server"):
            if not file.exists():
                with replacing(file, 0o600) as draft:
                    draft.write_text(f"{secrets.token_hex(24)}\n", "ascii")
    return _checked(file.read_text("ascii", "replace").strip(), f"Delete {file} to get a new one.")


def key_to(scope: str, token: str) -> str:
    """It opens one reconciliation endpoint, and does not give the token away."""
    return hmac.new(token.encode(), f"reconcile {scope}".encode(errors="replace"), "sha256").hexdigest()[:32]


def _checked(token: str, advice: str) -> str:
    if len(token) < _SHORTEST or not all("!" <= character <= "~" for character in token):
        raise InputError(f"The token needs {_SHORTEST} or more ASCII characters, without spaces. {advice}")
    return token
