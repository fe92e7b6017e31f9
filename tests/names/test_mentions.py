import pytest
from hypothesis import given
from hypothesis import strategies as st

from namesakes.disambig.names.finding import BearerFinder
from namesakes.disambig.names.mentions import FAR, distances
from namesakes.disambig.names.parsing import parse_name
from namesakes.graph.text.tokens import tokenise


def mentions(name, text, aliases=()):
    """Full mentions as written, and the others in brackets."""
    bearer = BearerFinder(name, aliases).whole(text, tokenise(text))
    spelt = [text[start:end] for start, end in bearer.spans]
    return [words if full else f"[{words}]" for words, full in zip(spelt, bearer.mentions.full, strict=True)]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        *(
            ("Michael Jordan", written)
            for written in [
                "Michael Jordan",
                "MICHAEL JORDAN",
                "michael jordan",
                "Michael\nJordan",
                "Michael I. Jordan",
                "Michael Jeffrey Jordan",
                "M. Jordan",
                "M. I. Jordan",
                "Jordan, Michael",
                "JORDAN Michael",
                "Jordan, M",
            ]
        ),
        ("José García", "Jose Garcia"),
        ("Jose Garcia", "Jose\u0301 GARCÍA"),
        ("John F. Kennedy", "John Kennedy"),
        ("Ludwig van Beethoven", "L. van Beethoven"),
        ("Tim Berners-Lee", "T. Berners-Lee"),
        ("Иван Вазов", "И. ВАЗОВ"),
        ("姚明", "姚明"),
        ("M. Jordan", "Michael Jordan"),
        ("Michael Jordan", "Mike Jordan"),
        ("Michael Jordan", "Micheal Jordan"),
        ("Michael Jordan", "Michael_Jordan"),
        ("Michael Jordan", "Jordan MI"),
        ("Bill Clinton", 'William "Bill" Clinton'),
        ("Nora O'Keefe", "NORA OKEEFE"),
        ("Nora OKeefe", "Nora O’Keefe"),
        ("Nora O'Keefe", "Nora OʼKeefe"),
        ("Jens Straßer", "JENS STRASSER"),
        ("Jens Müller", "Jens Mueller"),
        ("Tom Whitfield", "Tom Whitﬁeld"),
        ("Zhang Meiling", "Mei-Ling Zhang"),
        ("Meiling Zhang", "Zhang Mei Ling"),
        ("Ana Torres Ruiz", "Ana Torres"),
        ("Ana Torres", "Ana Torres Ruiz"),
        ("Ruth Bowes-Lyon", "Ruth Bowes Lyon"),
        ("Charles de Gaulle", "Charles DeGaulle"),
        ("Pyotr Tchaikovsky", "Pyotr Chaykovskiy"),
        ("Vladimir Nabokov", "Владимир Набоков"),
        ("Muammar Gaddafi", "Moammar Qaddafi"),
        ("Owen Marsh", "Owen Marsh, Jr"),
        ("Acme Holdings Ltd", "Acme Holdings"),
        ("Bank of Ireland", "Bank of Ireland"),
        ("B-52", "B 52"),
        ("AT&T", "AT&T"),
        ("Bayer AG", "Bayer"),
        ("Henry IV", "Henry IV"),
        ("佐藤花子", "佐藤 花子"),
        ("ليلى إبراهيم", "لَيْلَى ابراهيم"),
    ],
)
def test_the_name_is_found_as_people_write_it(name, written):
    assert mentions(name, f"said of {written} in 1999") == [written]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Michael Jordan", "then JORDAN scored", ["[JORDAN]"]),
        ("Michael Jordan", "Michael went to Jordan", ["[Jordan]"]),
        ("Michael Jordan", "Michael Smith, Peter Jordan", []),
        ("Michael Jordan", "Peter Jordan, Michael Smith", []),
        ("Michael Jordan", "Jordan\n\nMichael", ["[Jordan]"]),
        ("Michael Jordan", "Jordan, Michael Jordan", ["[Jordan]", "Michael Jordan"]),
        ("Michael Jordan", "Michael Jordan Jordan", ["Michael Jordan", "[Jordan]"]),
        ("Michael Jordan", "Jordanian Michaels", []),
        ("Sam Smith", "Smith's book", ["[Smith]"]),
        ("Adam Smith", "Smith, a Scot. Ask Smith. A man", ["[Smith]", "[Smith]"]),
        ("Adam Smith", "Smith, A. wrote", ["Smith, A"]),
        ("Jaguar", "J. Jaguar Jaguar", ["Jaguar", "Jaguar"]),
        ("?", "anything?", []),
        ("Henry IV", "Henry V and Henry Ford", []),
        ("Ada May", "Ada May left in May. May said so", ["Ada May", "[May]"]),
        ("Kim Min-su", "Kim Min-su met Kim Young-il", ["Kim Min-su"]),
        ("Eva Brandt", "Die Kanzlerin Brandt und Eva Brandt", ["[Brandt]", "Eva Brandt"]),
        ("Michael Jordan", "Peter M. Jordan and J. M. Jordan", []),
        ("Michael Jordan", "Yesterday Jordan met Coach Jordan", ["[Jordan]", "[Jordan]"]),
        ("Michael Jordan", "Michael Meets Jordan", ["[Jordan]"]),
        ("Michael Jordan", "Jordan Henderson scored", []),
        ("Michael I. Jordan", "Michael B. Jordan", []),
        ("Ellen Marsh", "Helen Marsh crossed the salt marsh", []),
        ("Daniel Marsh", "Danielle Marsh", []),
        ("Mary Lloyd", "Mary Lloyd-Jones", []),
        ("Mary Jones", "Mary Lloyd-Jones", []),
        ("John William", "John Williams", []),
        ("Paul Martin", "Paula Martina said that", []),
        ("John Smith", "John Smith, Sr. Vice President", ["John Smith"]),
        ("Ed Baker", "ed baker, mr baker and jane baker", ["ed baker", "[baker]"]),
        ("Ed Baker", "Ed Baker is no baker", ["Ed Baker"]),
        ("Piotr Nowak", "Wywiad z Piotrem Nowakiem. A pytamy Nowaka.", ["Piotrem Nowakiem", "[Nowaka]"]),
        ("Eva Brandt", "Das ist Eva Brandts Buch", ["Eva Brandts"]),
        ("Zhou Min", "Professor Zhou said", ["[Zhou]"]),
        ("Suzuki Ichiro", "Mr Suzuki said", ["[Suzuki]"]),
        ("李明", "光明的未来，李教授说", []),
        ("李明", "李明来了。李教授说", ["李明", "[李]"]),
        ("박지은", "박지은은 말했다. 박지은철", ["박지은은"]),
        ("Bank of Ireland", "Ireland has a bank", []),
    ],
)
def test_neighbouring_words_are_not_taken_for_the_name(name, text, expected):
    assert mentions(name, text) == expected


def test_a_short_mention_goes_to_the_full_name_before_it():
    text = "Ivor Pike spoke. Mr Pike left. Sir Alec Pike came, and Pike sat. Sir Alec rose. Ivor Pike, or Pike, slept."
    assert mentions("Ivor Pike", text) == ["Ivor Pike", "[Pike]", "Ivor Pike", "[Pike]"]
    assert mentions("Alec Pike", text) == ["Alec Pike", "[Pike]", "[Alec]"]


def test_a_title_tells_husband_and_wife_apart():
    text = "John Pike came with Anna Pike. Mr Pike sang."
    assert mentions("John Pike", text) == ["John Pike", "[Pike]"]
    assert mentions("John Pike", "John Pike came with Mrs Pike.") == ["John Pike"]


def test_a_relative_does_not_take_the_bare_surname():
    text = "Ivor Pike came with his son, Alec Pike. Pike sang."
    assert mentions("Ivor Pike", text) == ["Ivor Pike", "[Pike]"]


def test_an_alias_is_the_same_bearer():
    text = "Eric Blair wrote as George Orwell. Orwell died."
    assert mentions("Eric Blair", text, ["George Orwell"]) == ["Eric Blair", "George Orwell", "[Orwell]"]


PIECES = [
    "Michael",
    "Jordan",
    "jordan",
    "M.",
    "van",
    "Smith,",
    "\n\n",
    "Jr.",
    "Mr",
    "Jordan,",
    "Jordan-",
    "(1901-1980)",
]
WORDS = st.lists(st.sampled_from(PIECES), max_size=12)


@given(st.one_of(st.text(max_size=12), WORDS.map(lambda words: " ".join(words[:3]))), WORDS)
def test_mentions_are_in_order_and_never_overlap(name, words):
    text = " ".join([*words, name])
    tokens = tokenise(text)
    found = BearerFinder(name).whole(text, tokens).mentions
    assert (found.firsts < found.ends).all()
    assert (found.ends[:-1] <= found.firsts[1:]).all()
    assert (found.ends <= len(tokens.hashes)).all()


@given(
    st.lists(
        st.sampled_from(["Ann", "J.", "van", "Li", "O'Hara", "García", "Ruiz", "Bank", "Иван"]), min_size=1, max_size=4
    )
)
def test_a_name_is_found_in_the_words_that_it_was_typed_in(words):
    name = " ".join(words)
    assert not parse_name(name).family or mentions(name, f"we met {name} there")


def test_distances_count_words_from_the_nearest_mention_within_a_field():
    text = "a b Ann Lee c d e Lee f g"
    found = BearerFinder("Ann Lee").whole(text, tokenise(text)).mentions
    assert distances(found, 10).tolist() == [2, 1, 0, 0, 1, 2, 1, 0, 1, 2]
    assert distances(found.surest, 10, walls=[8]).tolist() == [2, 1, 0, 0, 1, 2, 3, 4, FAR, FAR]
    assert distances(found.only(slice(0)), 2).tolist() == [FAR, FAR]
