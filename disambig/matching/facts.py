"""The facts that settle or sway a match whatever else is said: identifiers, life dates and the parts of a name."""

from typing import NamedTuple

from ..document import Document
from ..names.bearers import Bearer
from ..names.identity import Identity, contradiction
from ..readers.participants import emails_in
from .portraits import Portrait, own_evidence

_SAME_ORCID, _SAME_ADDRESS, _SAME_LIFE, _SAME_YEAR = 0.999, 0.98, 0.97, 0.85
_DECISIVE, _STRONG, _TELLING = 9.0, 4.0, 2.5


class Particulars(NamedTuple):
    identity: Identity
    orcid: str | None
    emails: frozenset[str]

    @classmethod
    def of(cls, document: Document, bearer: Bearer) -> Particulars:
        said = own_evidence(document, bearer)
        emails = {said.email or "", *emails_in(said.affiliation or ""), *emails_in(document.text)}
        return cls(bearer.identity, said.orcid, frozenset(emails))


class DecidingFact(NamedTuple):
    kind: str
    detail: str
    probability: float
    """0 for a contradiction. Otherwise the least that it makes the match."""
    weight: float
    """In log-odds."""


def deciding_fact(subject: Portrait, found: Particulars) -> DecidingFact | None:
    if found.orcid in subject.orcids:
        return DecidingFact("ORCID", f"both {found.orcid}", _SAME_ORCID, _DECISIVE)
    if found.orcid and subject.orcids:
        return DecidingFact("ORCID", f"{found.orcid}, and the subject has {min(subject.orcids)}", 0, -_DECISIVE)
    if part := contradiction(subject.identity, found.identity):
        is_date = part in ("born", "died")
        ours, theirs = (_life(one) if is_date else _spelt(one) for one in (subject.identity, found.identity))
        return DecidingFact("life dates" if is_date else part, f"{theirs}, and the subject {ours}", 0, -_DECISIVE)
    if shared := subject.emails & found.emails:
        return DecidingFact("e-mail", f"both {min(shared)}", _SAME_ADDRESS, _STRONG)
    born, died = (
        ours if ours == theirs else None for ours, theirs in zip(subject.identity[1:], found.identity[1:], strict=True)
    )
    if born or died:
        # Where more is known, the judge weighs one year against the rest.
        least = _SAME_LIFE if born and died else 1e-6 if subject.items else _SAME_YEAR
        return DecidingFact(
            "life dates",
            f"both {_life(Identity(found.identity.name, born, died))}",
            least,
            _STRONG if born and died else _TELLING,
        )
    return None


def _life(identity: Identity) -> str:
    return ", ".join(f"{kind} {year}" for kind, year in (("born", identity.born), ("died", identity.died)) if year)


def _spelt(identity: Identity) -> str:
    name = identity.name
    return " ".join(filter(None, (*name.given, name.family, name.second_surname, name.generation))).title()
