"""Concept mapping and relatedness against people's judgements. Used by papers.py."""

import csv
import json
import lzma

import numpy as np
from scipy.stats import spearmanr

from namesakes.disambig.concepts.recognition import map_to_concepts, spot
from namesakes.graph.text.phrases import PhraseTable
from namesakes.graph.text.tokens import tokenise


def mapping_outcomes(network, path):
    """The number of gold mentions, and a row for each one whose article is among its form's senses.

    A row says whether the mapping is right, whether the commonest sense is, and whether there was a choice.
    """
    cache = network.cache
    phrases = PhraseTable(cache.phrase_keys, cache.phrase_values)
    total, rows = 0, []
    for line in lzma.decompress(path.read_bytes()).splitlines():
        story = json.loads(line)
        total += len(story["mentions"])
        forms = [_form(phrases, cache, story["text"][one["start"] : one["end"]]) for one in story["mentions"]]
        articles = network.find([mention["title"] for mention in story["mentions"]])
        # Every mention that is a known form is mapped, so the gold articles do not shape the context.
        known = [(form, article) for form, article in zip(forms, articles, strict=True) if form is not None]
        spotted = spot(cache, tokenise(story["text"])).forms
        (mapped,) = map_to_concepts(cache, [np.array([*(form for form, _ in known), *spotted], np.int64)])
        for (form, article), chosen in zip(known, mapped[: len(known)], strict=True):
            senses = cache.ids[cache.senses[cache.sense_offsets[form] : cache.sense_offsets[form + 1]]]
            if article and article.id in senses:
                rows.append((cache.ids[chosen] == article.id, senses[0] == article.id, len(senses) > 1))
    return total, np.array(rows)


def relatedness_correlation(network, path):
    _, *rows = csv.reader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    values = network.relate_pairs([(a, b) for a, b, _ in rows])
    known = [(value, float(row[2])) for value, row in zip(values, rows, strict=True) if value is not None]
    return len(rows), len(known), float(spearmanr(known).statistic)


def _form(phrases, cache, text):
    tokens = tokenise(text)
    found = phrases.find(tokens)
    whole = found.numbers[found.lengths == len(tokens.hashes)].tolist()
    return next((form for form in whole if cache.sense_offsets[form] < cache.sense_offsets[form + 1]), None)
