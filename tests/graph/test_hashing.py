import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from namesakes.graph.support.hashing import ABSENT, HashIndex, among

HASHES = st.lists(st.integers(0, 9) | st.integers(0, 2**64 - 1), max_size=40)


@given(HASHES, HASHES)
def test_an_index_finds_what_a_list_finds(known, wanted):
    index = HashIndex(np.array(known, np.uint64))
    assert index.firsts.tolist() == [known.index(one) for one in known]
    assert [known[at] for at in index.distinct] == list(dict.fromkeys(known))
    assert index.find(np.array(wanted, np.uint64)).tolist() == [
        known.index(one) if one in known else ABSENT for one in wanted
    ]
    assert among(np.array(wanted, np.uint64)[::-1], np.array(known, np.uint64)).tolist() == [
        one in known for one in reversed(wanted)
    ]
