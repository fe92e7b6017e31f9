"""Regenerates the tables and plots of docs/papers.md: `python benchmarks/papers.py [SECTION...]`.

It reads ../shared/data. The sections that need a wiki use the one in NAMESAKES_HOME.
"""

import argparse
import csv
import re
import tarfile
import tempfile
from dataclasses import replace
from functools import cache
from itertools import zip_longest
from pathlib import Path

import numpy as np
from papers_variants import ConceptIdf, MergingAlone, PlainBag, left_out, thinned, ws_grid
from papers_wiki import mapping_outcomes, relatedness_correlation

from namesakes.disambig.evaluation.corpora import read_corpus
from namesakes.disambig.evaluation.plots import plot_curves
from namesakes.disambig.evaluation.systems import score_system
from namesakes.disambig.evaluation.trials import evaluate, pruning_curve
from namesakes.disambig.settings import Settings
from namesakes.graph.network.network import Network
from namesakes.graph.text.folding import fold

DOCS = Path(__file__).resolve().parents[1] / "docs"
DATA = DOCS.parents[1] / "shared" / "data"
TRAINING = "weps1-train"
WEPS = (TRAINING, "weps2-dev")
PUBLISHED_WS = Settings(options={"prune": 0.04, "hubs": 1, "repeats": False})

# Han & Zhao's Table 4: purity, inverse purity and F on WePS-1 training and on all of WePS-2.
HAN_ZHAO = {
    "bow": ("0.71 / 0.88 / 0.78", "0.80 / 0.80 / 0.77"),
    "social": ("0.66 / 0.98 / 0.76", "0.62 / 0.93 / 0.70"),
    "concept": ("0.80 / 0.88 / 0.82", "0.71 / 0.84 / 0.75"),
    "ws-same-weight": ("0.84 / 0.89 / 0.85", "0.84 / 0.82 / 0.83"),
    "ws": ("0.88 / 0.89 / 0.87", "0.85 / 0.89 / 0.86"),
}
# Kozareva & Ravi's Table 3: B-cubed F of one-in-one, all-in-one and LDA.
KOZAREVA_RAVI = {
    "Louis Lowe": (0.48, 0.37, 0.57),
    "Mike Robertson": (0.61, 0.19, 0.61),
    "Tom Linton": (0.19, 0.70, 0.35),
    "Benjamin Snyder": (0.67, 0.15, 0.68),
    "Emily Bender": (0.35, 0.39, 0.55),
    "Hao Zhang": (0.41, 0.35, 0.48),
    "Helen Thomas": (0.06, 0.98, 0.15),
    "Jonathan Shaw": (0.49, 0.18, 0.58),
    "Susan Jones": (0.82, 0.06, 0.62),
}


@cache
def weps(corpus):
    return read_corpus(DATA / "weps" / f"{corpus}.tar.xz")


@cache
def training_grid():
    return ws_grid(weps(TRAINING), Network.open())


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    cells = [[f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in line] for line in lines]
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def span(evaluation, measure, baseline=None):
    sign = "+" if baseline else ""
    return " to ".join(f"{getattr(end, measure):{sign}.3f}" for end in evaluation.interval(baseline))


def scorer():
    names = weps("weps2-dev")
    ours = {fold(evaluation.method): evaluation for evaluation in evaluate(names, ["all-in-one", "one-in-one"])}
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(DATA / "weps" / "weps2-dev.tar.xz") as archive:
        archive.extractall(scratch, filter="data")
        reference = Path(scratch, "weps2-dev", "scorer-reference")
        ours |= {folder.name: score_system(names, folder) for folder in reference.glob("*/")}
        _, *rows = csv.reader((reference / "scores.tsv").read_text().splitlines(), delimiter="\t")
    measures = ("b3_precision", "b3_recall", "b3_f", "b3_f02", "purity", "inverse_purity", "purity_f")
    gaps = []
    for system, name, *printed in rows:
        evaluation = ours[fold(system)]
        by_name = {fold(one.name): one.scores for one in evaluation.names} | {"average": evaluation.mean}
        scores = by_name[fold(name)]
        gaps.append(max(abs(getattr(scores, key) - float(cell)) for key, cell in zip(measures, printed, strict=True)))
    matched = sum(gap <= 0.005 + 1e-9 for gap in gaps)
    return table(["Rows", "Matched to two decimals", "Largest difference"], [[len(rows), matched, max(gaps)]])


def by_leave_one_out(corpus, methods, settings=None, measure="purity_f", network=None):
    return evaluate(weps(corpus), methods, settings, network or Network.open(), leave_one_out=True, measure=measure)


def han_zhao():
    parts = []
    for at, corpus in enumerate(WEPS):
        *found, tuned = by_leave_one_out(corpus, list(HAN_ZHAO))
        found += by_leave_one_out(corpus, "ws", PUBLISHED_WS)
        found.append(replace(tuned, method="ws, our defaults"))
        plot_curves(DOCS / "images" / f"merging-{corpus}.svg", found, measure="purity_f")
        if corpus == TRAINING:
            found[-1] = replace(left_out(training_grid(), "purity_f"), method=found[-1].method)
        rows = [
            [
                one.method,
                f"{one.mean.purity:.2f} / {one.mean.inverse_purity:.2f} / **{one.mean.purity_f:.3f}**",
                HAN_ZHAO.get(one.method, ("", ""))[at],
                span(one, "purity_f"),
                "" if one is found[0] else span(one, "purity_f", found[0]),
                float(np.median([name.threshold for name in one.names])),
            ]
            for one in found
        ]
        headings = [f"`{corpus}`", "Purity / inverse / F", "Published", "F, 95%", "Lead over bow, 95%", "Threshold"]
        parts.append(table(headings, rows))
    return "\n\n".join(parts)


def defaults():
    methods = ["bow", "social", "concept", "second-order", "ws-same-weight", "ws", "lda", "one-in-one", "all-in-one"]
    train, dev = (evaluate(weps(corpus), methods, None, Network.open()) for corpus in WEPS)
    chosen = {one.method: one for one in by_leave_one_out(TRAINING, methods[:5], measure="b3_f")}
    chosen["ws"] = left_out(training_grid(), "b3_f")

    def both(one):
        return f"{one.mean.b3_f:.3f} / {one.mean.purity_f:.3f}" if one else ""

    def median_threshold(one):
        return float(np.median([name.threshold for name in one.names])) if one else ""

    rows = [
        [f"`{a.method}`", both(chosen.get(a.method)), median_threshold(chosen.get(a.method)), both(a), both(b)]
        for a, b in zip(train, dev, strict=True)
    ]
    headings = ["B³ F / purity F", f"`{TRAINING}`, leave-one-out", "Its threshold"]
    return table([*headings, *(f"`{corpus}`, defaults" for corpus in WEPS)], rows)


def pruning():
    curves = {corpus: pruning_curve(weps(corpus), Network.open(), PUBLISHED_WS, measure="purity_f") for corpus in WEPS}
    plot_curves(DOCS / "images" / "pruning.svg", prunings=curves, measure="purity_f")
    rows = [[f"`{corpus}`", *(scores.purity_f for scores in curve.values())] for corpus, curve in curves.items()]
    return table(["Pruning threshold", *map(str, curves[TRAINING])], rows)


def ranking():
    variants = {
        "bow with raw counts and no stop list": (PlainBag(), None, None),
        "concept with TF-IDF weights": (ConceptIdf(), None, None),
        "ws with the links of half the articles": ("ws", PUBLISHED_WS, thinned(Network.open(), 2)),
        "ws with the links of an eighth": ("ws", PUBLISHED_WS, thinned(Network.open(), 8)),
    }
    rows = [
        [label, *(by_leave_one_out(corpus, method, settings, network=network)[0].mean.purity_f for corpus in WEPS)]
        for label, (method, settings, network) in variants.items()
    ]
    return table(["Purity F, leave-one-out", *(f"`{corpus}`" for corpus in WEPS)], rows)


def kozareva_ravi():
    by_name = {labelled.name: labelled for labelled in weps("weps2-dev")}
    names = [by_name[name] for name in KOZAREVA_RAVI]
    found = [
        *evaluate(names, ["one-in-one", "all-in-one"]),
        *evaluate(names, "lda", Settings(k=40)),
        *evaluate(names, "lda"),
        *evaluate(names, "lda", Settings(options={"one_sense": True})),
        *evaluate(names, MergingAlone()),
    ]
    ours = np.array([[name.scores.b3_f for name in evaluation.names] for evaluation in found]).T
    published = np.array(list(KOZAREVA_RAVI.values()))

    def cells(values, printed):
        return [f"{a:.3f}" + (f" ({b:.2f})" if b else "") for a, b in zip_longest(values, printed)]

    rows = [
        [name.name, *cells(values, printed), name.clusters, name.entities]
        for name, values, printed in zip(found[3].names, ours, published, strict=True)
    ]
    rows.append(["**Mean**", *cells(ours.mean(axis=0), published.mean(axis=0)), "", ""])
    headings = ["B³ F (published)", "`one-in-one`", "`all-in-one`", "`lda --k 40`", "`lda`", "`lda`, one sense"]
    return table([*headings, "Merging alone", "Senses of `lda`", "True"], rows)


def conflation():
    names = read_corpus(DATA / "conflation")
    single = {"chains": 1, "anneal": False, "review": False}
    columns = {
        "Majority": ("all-in-one", {}),
        "`second-order`": ("second-order", {}),
        "`lda`, one plain chain": ("lda", single),
        "`lda`, no review": ("lda", {"review": False}),
        "`lda`": ("lda", {}),
        "`lda`, one sense": ("lda", {"one_sense": True}),
    }
    accuracies = np.array(
        [
            [
                [
                    name.scores.accuracy
                    for name in evaluate(names, method, Settings(2, seed=seed, options=options))[0].names
                ]
                for seed in range(3)
            ]
            for method, options in columns.values()
        ]
    )
    rows = [[one.name, len(one.documents), *accuracies[:, 0, at]] for at, one in enumerate(names)]
    rows += [[f"**Mean**, seed {seed}", "", *means] for seed, means in enumerate(accuracies.mean(axis=2).T)]
    return table(["Accuracy with `--k 2`", "Contexts", *columns], rows)


def mapping():
    rows = []
    for corpus in ("msnbc", "aquaint"):
        total, outcomes = mapping_outcomes(Network.open(), DATA / "entity-linking-gold" / f"{corpus}.jsonl.xz")
        for label, kept in (("all", outcomes), ("ambiguous", outcomes[outcomes[:, 2]])):
            shares = [f"{share:.1%}" for share in kept[:, :2].mean(axis=0)]
            rows.append([f"{corpus.upper()}, {label}", f"{len(kept)} of {total}", *shares, "93.3%" * (label == "all")])
    return table(["Mentions", "Scored", "Relatedness × commonness", "Commonness alone", "Published"], rows)


def relatedness():
    files = {"WikiSim": "wikisim.tsv", "WiRe": "wire.tsv"}
    rows = [
        [label, *relatedness_correlation(Network.open(), DATA / "relatedness-gold" / file)]
        for label, file in files.items()
    ]
    return table(["Set", "Pairs", "With both titles in the wiki", "Spearman"], rows)


SECTIONS = {
    section.__name__.replace("_", "-"): section
    for section in (scorer, han_zhao, pruning, ranking, defaults, kozareva_ravi, conflation, mapping, relatedness)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"Default: all of {', '.join(SECTIONS)}")
    asked = parser.parse_args().sections or SECTIONS
    if unknown := set(asked) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}")
    page = DOCS / "papers.md"
    for name in asked:
        made = SECTIONS[name]()
        print(made, end="\n\n", flush=True)
        before, _, after = re.split(f"<!-- /?{name} -->", page.read_text("utf-8"))
        page.write_text(f"{before}<!-- {name} -->\n{made}\n<!-- /{name} -->{after}", "utf-8")


if __name__ == "__main__":
    main()
