"""What stands around a document and is not about its subject: a page's menus and banners, a message's legal footer."""

import re

_ROLES = "navigation dialog alertdialog search menu menubar"
_CONSENT_HINTS = "cookie-banner cookiebanner cookie-bar cookie-consent cookieconsent cookie-law cookie-notice "
_CONSENT_HINTS += "cookienotice cookie-popup cookiebot onetrust consent-banner gdpr-banner"
_NAMES = (
    "nav navbar navbox navigation topnav leftnav main-nav site-nav menu menubar main-menu footer site-footer "
    "page-footer breadcrumb breadcrumbs share social-share newsletter newsletter-signup related-articles "
    "related-posts cookie cookies"
)
_NO_CONTENT = ":not(html, body):not(:has(main, [role=main], h1))"


def _named(operator: str, names: str) -> str:
    tests = [f"[id{operator.strip('~')}{name} i], [class{operator}{name} i]" for name in names.split()]
    return f":is([id], [class]):is({', '.join(tests)}){_NO_CONTENT}"


FURNITURE = [
    f":is(nav, dialog, {', '.join(f'[role={role} i]' for role in _ROLES.split())}){_NO_CONTENT}",
    # Inside an article these hold its byline, its author's biography or a box of facts.
    ":is(header, footer, aside, [role=banner i], [role=contentinfo i], [role=complementary i])"
    f":not(main *, article *, [role=main] *){_NO_CONTENT}",
    _named("*=", _CONSENT_HINTS) + ":not(:has(article))",
]
"""Selectors of what a page itself declares to be a menu, a banner or a footer."""
LIKELY_FURNITURE = _named("~=", _NAMES)

_THIS_MESSAGE = re.compile(
    r"(?i)\b(?:this|these|diese|ce|cet|este|questo|questa|dit|deze|esta) (?:\w+ )?"
    r"(?:e-?mail|message|communication|transmission|nachricht|courriel|mensaje|correo|messaggio|bericht|mensagem)"
    r"|confidentiality not|disclaimer|the information (?:contained|transmitted|in this)"
)
_LEGAL_CUES = [
    re.compile(cue, re.IGNORECASE)
    for cue in (
        r"confiden[tcz]i[ae]l|privileged|vertraulich|vertrouwelijk|riservat",
        r"intended (?:only|solely|recipient|for the)|addressee|adressat|empfänger|destinat[aá]|geadresseerde",
        r"in error|by mistake|irrtümlich|par erreur|por error|per errore|por engano|abusievelijk",
        r"prohibited|unlawful|unauthori[sz]ed|nicht gestattet|interdite|prohibid|vietat|proibid",
        r"(?:for|of|contain) (?:computer )?viruses|no (?:liability|responsibility)|not necessarily (?:those|represent)",
    )
]
_SMALL_PRINT = re.compile(
    r"(?im)^\W{0,3}(?:sent from my \w+(?: \w+){0,3}\.?|get outlook for \w+|please consider the environment.{0,60}"
    r"|(?:to unsubscribe|you (?:are receiving|received) this (?:e-?mail|message) because).{0,300}"
    r"|.{0,120}\bregistered in (?:england|scotland|ireland)\b.{0,40}\b(?:number|no)\b.{0,200})$"
)
_LONGEST_FOOTER = 3000


def without_small_print(body: str) -> tuple[str, str]:
    """A message's text, and the legal notices that were in it."""
    kept, notices = [], []
    for block in re.split(r"\n[ \t>]*\n", body):
        if (opening := _THIS_MESSAGE.search(block)) and len(block) - opening.start() < _LONGEST_FOOTER:
            start = max(block.rfind("\n", 0, opening.start()), block.rfind(". ", 0, opening.start())) + 1
            flat = " ".join(block[start:].replace(">", " ").split())
            if sum(bool(cue.search(flat)) for cue in _LEGAL_CUES) > 1:
                notices.append(block[start:])
                block = block[:start]
        notices += _SMALL_PRINT.findall(block)
        kept.append(_SMALL_PRINT.sub("", block).strip("\n"))
    return "\n\n".join(filter(str.strip, kept)).strip(), "\n\n".join(notices)
