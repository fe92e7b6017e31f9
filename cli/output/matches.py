"""The answers of `match` as rows."""

from typing import Any

COLUMNS = ("subject", "name", "id", "verdict", "probability", "entity", "passage", "for", "against")

_SHOWN_REASONS, _SHOWN_WEIGHT = 3, 0.2


def verdict_rows(answers: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [_row(answer, found) for answer in answers for found in answer["documents"]]


def _row(answer: dict[str, Any], found: dict[str, Any]) -> dict[str, Any]:
    def said(sign: int) -> str:
        chosen = [reason for reason in found["reasons"] if sign * reason["weight"] >= _SHOWN_WEIGHT]
        return "; ".join(f"{reason['kind']}: {reason['detail']}" for reason in chosen[:_SHOWN_REASONS])

    return {"subject": answer["subject"], "name": answer["name"], **found, "for": said(1), "against": said(-1)}
