"""Methods as a user would write them. Worker processes import them from here."""

import os
import time

import numpy as np

from namesakes.disambig import SimilarityMethod
from namesakes.disambig.methods.ws import WikipediaSemantics


class FirstWord(SimilarityMethod):
    name = "first-word"

    def similarity(self, pile, settings):
        if pile.name == "raises":
            raise ZeroDivisionError("a bug")
        if pile.name == "crashes":
            os._exit(1)
        words = np.array([document.text.split()[0] for document in pile.documents])
        return (words[:, None] == words).astype(float)


class SlowWs(WikipediaSemantics):
    def similarity(self, pile, settings):
        time.sleep(0.02)
        return super().similarity(pile, settings)
