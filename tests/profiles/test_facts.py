import pytest
from hypothesis import given
from hypothesis import strategies as st

from namesakes.disambig.document import Document
from namesakes.disambig.pile import Pile
from namesakes.disambig.profiles.facts import compared_facts, facts_of


def facts_in(text, name="John Doe"):
    return facts_of(Pile(name, [Document("d", text)]), 0)


def values_in(text, name="John Doe"):
    return {fact.kind: fact.value for fact in facts_in(text, name)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("John Q. Doe wrote it.", {"middle_name": "Q."}),
        ("JOHN QUINCY DOE", {"middle_name": "Quincy"}),
        ("Doe, John Q. (2001)", {"middle_name": "Q."}),
        ("John Doe (6 June 1819 – 12 August 1872) sailed.", {"born": "6 June 1819", "died": "12 August 1872"}),
        ("John Doe was born on May 29, 1917, in Boston.", {"born": "May 29, 1917", "place": "Boston"}),
        ("John Doe, born 1843; died 1925", {"born": "1843", "died": "1925"}),
        ("John Doe sailed. He died in 1925.", {"died": "1925"}),
        ("John Doe nació el 3 de mayo de 1950 en Madrid.", {"born": "3 de mayo de 1950", "place": "Madrid"}),
        ("John Doe (* 4. März 1950) ist ein Maler.", {"born": "4. März 1950", "occupation": "Maler"}),
        ("John Doe is an American jazz pianist.", {"occupation": "American jazz pianist"}),
        ("said the film director John Doe", {"occupation": "film director"}),
        ("John Doe, a professor of law at Yale, said", {"occupation": "professor of law", "affiliation": "Yale"}),
        ("John Doe\n\nUniversity of Leeds\n\nHome", {"affiliation": "University of Leeds"}),
        ("Tory leader John Doe said so.", {"occupation": "Tory leader"}),
        ("On Monday former Home Secretary John Doe spoke.", {"occupation": "former Home Secretary"}),
        ("Chelsea beat veteran striker John Doe.", {"occupation": "striker"}),
        ("Liberal Democrat home affairs spokesman John Doe", {"occupation": "Liberal Democrat home affairs spokesman"}),
        ("US Secretary of State John Doe left.", {"occupation": "US Secretary of State"}),
        ("The head of the IMF, John Doe, agreed.", {"occupation": "head of the IMF"}),
        ("John Doe, an analyst at research firm Acme.", {"occupation": "analyst", "affiliation": "Acme"}),
        ("John Doe, 45, a singer and actor, left.", {"occupation": "singer and actor"}),
        ("John Doe, the author of Moby Dick, left.", {"occupation": "author of Moby Dick"}),
        ("Greek sprinters John Doe and Ann Lee ran.", {"occupation": "Greek sprinter"}),
        ("John Doe is the owner of the Palo Alto marketing firm.", {"occupation": "owner"}),
        ("John Doe, M.D., will see you.", {"occupation": "physician"}),
        ("Directed by John Doe", {"occupation": "director"}),
        ("Sen. John Doe voted.", {"occupation": "senator"}),
        ("John Doe is an engineer in Secure Engineering.", {"occupation": "engineer"}),
        ("John Doe of Dayton, Ohio, won.", {"place": "Dayton, Ohio"}),
        ("John Doe, 43, of Dayton, Ohio, won.", {"place": "Dayton, Ohio"}),
        ("John Doe: write to jdoe@example.org or jane@example.org", {"email": "jdoe@example.org"}),
    ],
)
def test_reads_what_is_stated(text, expected):
    assert values_in(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Jane Doe was born in 1950 in Paris.",
        "John Doe is here. Jane Doe was born in 1950.",
        "John Doe (1961-1963) held the office.",
        "John and Jane Doe came.",
        "Without John Doe, the coach has no choice.",
        "Ann Lee, the director, John Doe and others",
        "They picked John Doe, Neil Back and others.",
        "She thanked her boss John Doe.",
        "John Doe is the president's son.",
        "She met John Doe. He is a pilot, she thought of her son.",
        "John Doe of Merrill Lynch, London.",
        "John Doe is the son of a teacher.",
        "John Doe met the actor Richard Roe, born 1950.",
        "Attorney: John Doe was wrongly searched",
        "John Doe, Senator Richard Roe and others",
    ],
)
def test_leaves_other_peoples_facts_alone(text):
    assert values_in(text) == {}


def test_only_what_a_person_has_once_can_conflict():
    def kinds(*texts):
        pile = Pile("John Doe", [Document(str(at), text) for at, text in enumerate(texts)])
        return [[row["kind"] for row in rows] for rows in compared_facts(pile, 0, 1).values()]

    assert kinds("John Q. Doe", "John Quincy Doe") == [["middle_name"], []]
    assert kinds("John Q. Doe (born 1950)", "John R. Doe (born 1960)") == [[], ["middle_name", "born"]]
    assert kinds("John Doe Jr. (born 1950)", "John Doe Sr. (born 1951)") == [[], ["generation"]]
    assert kinds("John Doe is an actor.", "John Doe is a lawyer.") == [[], []]


PIECES = ["John Doe", "Doe, John", "John Q. Doe", "Doe", ", ", " ", "\n\n", " (", ")", " was born in ", "1950", "–"]
PIECES += [" is a ", "professor", " of ", " at ", "Yale University", "jdoe@example.org", ". He", "é", "李"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_every_fact_stands_in_its_passage(text):
    for fact in facts_in(text):
        assert fact.value.rstrip(".").lower() in fact.passage.lower()
