"""The second look at a pair: what the first look's probabilities say of the company that each keeps."""

from collections.abc import Sequence

import numpy as np

from .....graph.support.arrays import Bools, Floats
from .....graph.support.odds import logit
from ...linkage import meetings, merge_tree
from ..evidence.features import Features, normalised
from .consistency import without_glue


def with_company(first: Features, chances: Floats, aside: Bools, pooled: Sequence[str] = ()) -> Features:
    """`chances` has 1 on its diagonal. The documents that are set `aside` are nobody's company."""
    features = Features(first.size, dict(first.of_pairs), dict(first.of_documents), dict(first.of_pile), first.embedded)
    pairs, documents = features.of_pairs, features.of_documents
    size = len(chances)
    pairs["company/first look"] = logit(chances, 1e-3) / 3
    unglued = without_glue(chances, aside)
    for link in ("single", "average"):
        pairs[f"company/{link} link"] = meetings(merge_tree(unglued, link))
    strong = chances**3 * ~aside
    np.fill_diagonal(strong, 1)
    shares = strong / strong.sum(axis=1, keepdims=True)
    reached = shares @ chances
    features.add_both_ways("company/friends, ", reached)
    pairs["company/between friends"] = between = reached @ shares.T
    pairs["company/same friends"] = normalised(strong @ strong.T)
    documents["company/among friends"] = between.diagonal().copy()
    documents["company/friends"] = np.log(np.minimum(strong.sum(axis=1), 100)) / 2
    documents["company/share"] = (chances.sum(axis=1) - 1) / (size - 1)
    documents["company/best"] = best = np.partition(chances, -2)[:, -2]
    for view in (*pooled, *first.embedded):
        if (similarity := first.of_pairs.get(f"{view}/similarity")) is not None:
            gram = similarity if view in first.embedded else similarity**2
            pairs[f"{view}/pooled"] = normalised(shares @ (gram + np.eye(size, dtype=np.float32)) @ shares.T)
    features.of_pile["company/mean"] = float(documents["company/share"].mean())
    features.of_pile["company/mean best"] = float(best.mean())
    return features
