"""The headings under which tables and exports give each field. The likeliest comes first."""

import re
from collections.abc import Sequence

DOCUMENT_HEADINGS = {
    "id": "id docid documentid uid uuid identifier articleid pageid recordid",
    "text": "text fulltext plaintext bodytext content contents body document doc articletext html "
    "abstract abstractnote context message article",
    "name": "name personname fullname ambiguousname query person",
    "title": "title articletitle documenttitle itemtitle headline subject pagetitle",
    "url": "url link uri href doilink",
    "snippet": "snippet summary description excerpt",
    "entity": "entity entities entityid gold personid cluster clusterid label",
}
SUBJECT_HEADINGS = DOCUMENT_HEADINGS | {
    "text": f"{DOCUMENT_HEADINGS['text']} about description biography bio summary notes note remarks",
    "title": DOCUMENT_HEADINGS["title"].replace(" subject ", " "),
    "entity": "subject subjectid externalid",
}
SURELY_GOLD = ("entity", "entities", "entityid", "gold")
PUBLICATION_HEADINGS = {"id": "eid utuniquewosid pmid key", "title": "displayname"}
"""They count only beside a column of authors."""
PUBLICATION_MARKS = ("doi", "isbn", "issn", "eid", "utuniquewosid", "pmid")

EVIDENCE_HEADINGS = {
    "authors": "authorfullnames authorsfullnames authors author authornames authorname creators creator dccreator "
    "dccontributorauthor authorshipsrawauthorname authorshipsauthordisplayname coauthors mainauthor byline",
    "venue": "venue sourcetitle publicationtitle journal journaltitle journalname journalbook containertitle booktitle "
    "primarylocationsourcedisplayname conferencetitle conferencename conference proceedings publication series "
    "seriestitle publisher dcpublisher",
    "year": "year publicationyear pubyear yearpublished yearofpublication publicationdate datepublished issued "
    "dcdateissued published date dcdate",
    "affiliation": "affiliation affiliations addresses authoraddress institution institutions organisation "
    "organization employer company department",
    "keywords": "keywords keyword authorkeywords indexkeywords keywordsplus meshterms mesh manualtags automatictags "
    "tags subjects subject subjectheadings dcsubject topics",
    "orcid": "orcid orcidid orcids orcidnumbers authororcid",
    "email": "email emailaddress emails emailaddresses authoremail mail",
    "born": "born birth birthdate dateofbirth dob birthyear yearofbirth yob birthday",
    "died": "died death deathdate dateofdeath dod deathyear yearofdeath",
    "occupation": "occupation occupations profession jobtitle job position role",
    "place": "place location residence city town birthplace placeofbirth region country countries nationality address",
}

_WEB_OF_SCIENCE_TAGS = {
    "AB": "abstract",
    "AF": "authorfullnames",
    "AU": "authors",
    "C1": "addresses",
    "CT": "conferencetitle",
    "DE": "authorkeywords",
    "DI": "doi",
    "DL": "doilink",
    "EM": "emailaddresses",
    "ID": "keywordsplus",
    "OI": "orcids",
    "PY": "publicationyear",
    "SO": "sourcetitle",
    "TI": "articletitle",
    "UT": "utuniquewosid",
}
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def heading_key(heading: str) -> str:
    """Letter case, spaces and punctuation do not count."""
    return _NOT_ALPHANUMERIC.sub("", heading[:200]).casefold()


def heading_keys(headings: Sequence[str]) -> list[str]:
    tagged = "AU" in headings and any(tag in headings for tag in ("PT", "PY", "SO"))
    return [(tagged and _WEB_OF_SCIENCE_TAGS.get(heading)) or heading_key(heading) for heading in headings]
