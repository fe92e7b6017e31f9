"""The recipe for the weights by which one short text is fitted to its name's articles."""

import numpy as np

from ..articles.candidates import ArticleReader, features_of
from ..articles.known_bearers import bearers_of, inquiry_into
from ..concepts.choice import Chooser
from ..pile import Pile
from .choosers import Questions, fit_chooser
from .held_out import HeldOut
from .same_as import CIRCUMSTANCES, withheld
from .sets.known_bearers import known_piles

_UNITS, _PENALTY, _WITHHELD = 4, 5.0, 0.3


def fit_known_bearers(held: HeldOut, read: ArticleReader, language: str = "en") -> Chooser:
    """Each text is asked about with its article, and as if the wiki had never heard of its bearer."""
    sets = []
    for labelled, aliases in (one for piles in known_piles(held, for_fitting=True).values() for one in piles):
        pile = Pile(labelled.name, labelled.documents, aliases=aliases)
        inquiry = inquiry_into(pile, range(len(pile)), held.cache, bearers_of(pile, held.cache, read), language)
        right = np.array([int(min(labelled.gold[document.id])) for document in pile.documents])
        for one, weight in ((inquiry, 1.0), (withheld(inquiry, right, linked=False), _WITHHELD)):
            if len(owners := one.candidates.owners):
                sets.append(Questions(features_of(one), owners, one.candidates.rows == right[owners], weight))
    return fit_chooser(sets, _UNITS, _PENALTY, set(sets[0].features) - CIRCUMSTANCES)
