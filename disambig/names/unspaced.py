"""Finds a name in Chinese, Japanese, Korean or Thai, where no space need part it from the next word."""

import re

from .parsing import Name
from .wording import Wording
from .written import Written

_HANGUL = "[\uac00-\ud7af]"
_KOREAN_ENDINGS = "이|가|은|는|을|를|의|에|와|과|도|만|로|으로|라|랑|한테|께|부터|까지|보다|처럼|입니|였|다|씨|님"
_TITLES = (
    "先生|女士|小姐|教授|博士|医生|醫生|老师|老師|主任|部长|氏|さん|様|君|社長|首相| ?씨| ?교수| ?박사| ?의원| ?대표"
)


class UnspacedFinder:
    def __init__(self, name: Name) -> None:
        self._name = name
        letters = name.family
        whole = r"[\s・·•=＝]?".join(map(re.escape, letters))
        family = "|".join(re.escape(letters[:size]) for size in (2, 1) if size < len(letters)) or "(?!)"
        if re.match(_HANGUL, letters):
            whole = rf"(?<!{_HANGUL}){whole}(?={_KOREAN_ENDINGS}|{_TITLES}|(?!{_HANGUL}))"
            family = rf"(?<!{_HANGUL})(?:{family})"
        self._pattern = re.compile(rf"({whole})|(?:{family})(?={_TITLES})", re.IGNORECASE)

    def find(self, wording: Wording) -> list[Written]:
        found: list[Written] = []
        for match in self._pattern.finditer(wording.text):
            first, end = wording.covering(*match.span())
            if first < end and (not found or found[-1].end <= first):
                found.append(Written(first, end, self._name, sure=bool(match[1])))
        return found if any(written.sure for written in found) else []
