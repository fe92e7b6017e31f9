import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from namesakes.disambig.names.identity import Identity, agreements, contradiction, contradictions
from namesakes.disambig.names.parsing import name_key, name_words, parse_name
from namesakes.disambig.names.variants import can_be_one, matching_author


@pytest.mark.parametrize(
    "name",
    [
        "Michael Jordan",
        "  MICHAEL   jórdan ",
        "Michael_Jordan",
        "Jordan, Michael",
        "Jordan, Michael, 1963-",
        "Jordan Jr., Michael",
        "Michael Jordan, Jr.",
        "Dr. Michael Jordan, PhD",
        "Prof. Dr. Michael Jordan, M.D.",
        "Michael Jordan (footballer, born 1986)",
    ],
)
def test_a_name_may_be_typed_in_many_ways(name):
    assert name_words(name) == ["michael", "jordan"]


def test_words_that_are_all_there_is_stay():
    assert name_words("Dr Pepper") == ["dr", "pepper"]
    assert name_words("(Hed)") == ["hed"]


@pytest.mark.parametrize(
    ("written", "given", "family"),
    [
        ("Smith JA", "j a", "smith"),
        ("Smith JR", "j r", "smith"),
        ("Smith, M.D.", "m d", "smith"),
        ("MS Smith", "m s", "smith"),
        ("Y -W Chen", "y w", "chen"),
        ("Wang L", "l", "wang"),
        ("jiong yang", "jiong", "yang"),
        ("Hu Jintao", "jintao", "hu"),
        ("Kim Jong-il", "jongil", "kim"),
        ("Kim Clijsters", "kim", "clijsters"),
        ("DUPONT Marie", "marie", "dupont"),
        ("Beethoven, Ludwig van", "ludwig", "beethoven"),
        ("Van Morrison", "van", "morrison"),
        ("Abu Musab al-Zarqawi", "abu musab", "zarqawi"),
        ("Ana Torres Ruiz", "ana", "torres"),
        ("Tiger Woods", "tiger", "woods"),
        ("Acme, Inc.", "", "acme"),
        ("Siemens AG", "", "siemens"),
        ("University of California, Berkeley", "", "universityofcaliforniaberkeley"),
    ],
)
def test_the_parts_of_a_name(written, given, family):
    name = parse_name(written)
    assert (" ".join(name.given), name.family) == (given, family)


ONE_NAME_EACH = [
    ["Nora Pike", "Pike, Nora", "Dr. Nora Pike", "NORA PIKE, PhD", "PIKE Nora"],
    ["N. Pike", "Pike N"],
    ["Nora J. Pike"],
    ["Nora Pike Jr.", "Pike, Nora, Jr"],
    ["Tom O'Keefe", "Tom OKeefe", "Tom O’Keefe"],
    ["Mei-Ling Zhang", "Meiling Zhang", "Zhang Meiling", "Zhang, Mei Ling"],
    ["Acme Ltd", "ACME Limited", "Acme"],
    *([name] for name in ["C", "C#", "C++", "王伟", "王薇", "Li Yang", "Yang Li", "Pepper", "Dr Pepper", "?", "!"]),
]


def test_the_ways_of_writing_one_name_share_a_key():
    keys = [{name_key(form) for form in forms} for forms in ONE_NAME_EACH]
    assert all(len(one) == 1 for one in keys)
    assert len(set().union(*keys)) == len(keys)


@pytest.mark.parametrize(
    ("a", "b", "reason"),
    [
        ("Bob Pike", "Robert J. Pike", None),
        ("Alistair Pike", "Alastair Pike", None),
        ("Mohammed Ali", "Muhammad Ali", None),
        ("J. Edgar Hoover", "Edgar Hoover", None),
        ("Ann Jeffery Pike", "Ann Jeffrey Pike", None),
        ("Tom Pike Jr.", "Tom Pike II", None),
        ("Li Yang", "Yang Li", None),
        ("Andrew Lloyd Webber", "Andrew Lloyd-Webber", None),
        ("Christine Pike", "Christopher Pike", "given name"),
        ("John Pike", "Jonathan Pike", "given name"),
        ("Mario Pike", "Maria Pike", "given name"),
        ("Xiaoming Li", "Xiaomeng Li", "given name"),
        ("Jian Li", "Jianhua Li", "given name"),
        ("Tom W. Pike", "Tom H. W. Pike", "middle name"),
        ("Tom Pike Sr.", "Tom Pike Jr.", "generation"),
        ("Tom Smith", "Tom Smyth", "surname"),
        ("Ana Torres Ruiz", "Ana Torres Vega", "surname"),
    ],
)
def test_which_names_can_be_one_bearer(a, b, reason):
    assert contradiction(Identity(parse_name(a)), Identity(parse_name(b))) == reason


@pytest.mark.parametrize(
    ("a", "b", "apart"),
    [
        ((1950, None), (1980, None), True),
        ((1950, None), (1951, None), False),
        ((1950, None), (1905, None), False),
        ((1850, 1921), (1856, 1921), False),
        ((1950, None), (None, 1921), True),
        ((1950, None), (None, 2001), False),
    ],
)
def test_dates_contradict_unless_one_is_a_slip(a, b, apart):
    name = parse_name("Tom Pike")
    assert contradictions([Identity(name, *a), Identity(name, *b)]).tolist() == [[False, apart], [apart, False]]


def test_agreement_is_what_a_pair_shares_beyond_the_name():
    names = ["Tom Pike", "Tom Pike", "Tom J. Pike", "Tom James Pike", "Tom James Pike", "Tom K. Pike"]
    shared = agreements([Identity(parse_name(name)) for name in names])
    assert 0 == shared[0, 1] == shared[2, 5] < shared[2, 3] < shared[3, 4] < 1
    assert agreements([]).shape == contradictions([]).shape == (0, 0)


def test_a_given_name_agrees_only_where_it_tells_bearers_apart():
    def shared(*names):
        return agreements([Identity(parse_name(f"{name} Pike")) for name in names])[0, 1]

    assert shared("Tom", "Tom", "Thomas", "Tom", "William") == 0 < shared("Tom", "Tom", "Ann", "William")


def test_the_author_with_the_very_name_comes_before_one_with_its_initial():
    assert matching_author(parse_name("Jae Lee"), ["A. Kim", "Lee, J.", "Jae Lee"]) == 2
    assert matching_author(parse_name("J Lee"), ["A. Lee", "Jae Lee", "J. Lee"]) == 1
    assert matching_author(parse_name("J Lee"), ["A. Lee"]) is None


PARTS = st.sampled_from(
    ["Tom", "T.", "Thomas", "Li", "Yang", "de", "García", "Ruiz", "Jr", ",", "Dr", "Ltd", "AB", "-"]
)
NAMES = st.one_of(st.text(max_size=10), st.lists(PARTS, max_size=5).map(" ".join))


@given(st.lists(st.tuples(NAMES, *[st.sampled_from([None, 1900, 1950, 1951])] * 2), max_size=4))
def test_contradiction_is_symmetric_and_nobody_contradicts_themselves(stated):
    identities = [Identity(parse_name(name), born, died) for name, born, died in stated]
    apart = contradictions(identities)
    assert np.array_equal(apart, apart.T) and not apart.diagonal().any()
    assert all(can_be_one(one.name, one.name) for one in identities)
