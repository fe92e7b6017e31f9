import copy
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from namesakes.disambig.document import Document
from namesakes.disambig.methods import get_method
from namesakes.disambig.results.building import extend_run, make_run
from namesakes.disambig.review import corrections
from namesakes.disambig.review.corrections import correct, different, forget, merge, move, recut, rename, same, split
from namesakes.disambig.settings import Settings
from namesakes.graph.errors import ConflictError, InputError, NotFoundError
from namesakes.graph.runs.model import Run
from namesakes.graph.runs.store import RunStore

TOPICS = {"a": "violin sonata orchestra", "b": "glacier summit avalanche", "c": "tariff inflation currency"}
IDS = [f"{topic}{number}" for topic in TOPICS for number in (1, 2, 3)]


def document(id):
    return Document(id, f"John Doe: {TOPICS[id[0]]}" + " encore" * (id in ("a1", "a2")) + f" word{id}")


def run_by(method):
    return make_run("John Doe", list(map(document, IDS)), get_method(method), Settings(), None)


@pytest.fixture(scope="module")
def run():
    made = run_by("bow")
    assert groups(made) == ["a1 a2 a3", "b1 b2 b3", "c1 c2 c3"]
    return made


def groups(run):
    return sorted(" ".join(sorted(entity.documents)) for entity in run.entities)


def entity_of(run, id):
    return next(entity for entity in run.entities if id in entity.documents)


def test_same_joins_entities_and_leaves_the_rest_as_it_was(run):
    before = copy.deepcopy(run)
    after, notes = same(run, ["a1", "b1"])
    assert groups(after) == ["a1 a2 a3 b1 b2 b3", "c1 c2 c3"]
    assert entity_of(after, "c1") == entity_of(before, "c1")
    assert not notes and run == before


def test_different_parts_an_entity_along_the_dendrogram(run):
    after = different(run, ["a3", "a1"]).run
    assert groups(after)[:2] == ["a1 a2", "a3"]
    assert entity_of(after, "a1").id == entity_of(run, "a1").id
    assert len({entity.label for entity in after.entities}) == 4


def test_without_a_dendrogram_words_decide():
    assert groups(different(run_by("all-in-one"), ["a1", "b1", "c1"]).run) == ["a1 a2 a3", "b1 b2 b3", "c1 c2 c3"]


def test_a_later_correction_replaces_a_contradicting_one_and_says_so(run):
    after, notes = different(same(run, ["a1", "b1"]).run, ["b1", "a1"])
    assert groups(after) == groups(run)
    assert [c.kind for c in after.corrections] == ["different"]
    assert notes == ["This replaces an earlier correction: a1 is the same as b1."]


def test_same_does_not_undo_an_unrelated_correction(run):
    after, notes = same(different(run, ["a2", "b2"]).run, ["a1", "b1"])
    assert entity_of(after, "a1") is entity_of(after, "b1")
    assert entity_of(after, "a2") is not entity_of(after, "b2")
    assert not notes


def test_split_and_move_take_only_the_named_documents_and_outlast_a_cut(run):
    after = move(split(run, ["a1"]).run, "b1", entity_of(run, "c1").id).run
    assert groups(after) == ["a1", "a2 a3", "b1 c1 c2 c3", "b2 b3"]
    assert groups(recut(after, run.details.threshold).run) == groups(after)


def test_a_name_stays_with_its_entity_when_documents_leave(run):
    entity = entity_of(run, "a1")
    named = rename(run, entity.id, "The violinist").run
    for gone in (named.corrections[0].documents, ["a1", "a2"]):
        after = split(named, gone).run
        assert [e.id for e in after.entities if e.label == "The violinist"] == [entity.id]
        assert entity_of(after, gone[0]).id != entity.id
    assert entity_of(rename(named, entity.id, " ").run, "a1") == entity
    assert forget(named, 1).run == run


def test_a_cut_keeps_named_entities_apart_but_a_merge_keeps_the_later_name(run):
    named = rename(rename(run, "e1", "One").run, "e2", "Two").run
    assert sorted(entity.label for entity in recut(named, 0).run.entities) == ["One", "Two"]
    merged, notes = merge(named, ["e1", "e2"])
    assert merged.entities[0].label == "Two" and "One" in notes[0]
    assert len(recut(merged, 1).run.entities) == 4


def test_corrections_survive_assign_and_export(run):
    earlier = rename(split(run, ["a3"]).run, entity_of(run, "b1").id, "The climber").run
    larger = extend_run(earlier, [document("b4"), Document("blank", "")], get_method("bow"), None)
    back = Run.from_dict(json.loads(json.dumps(larger.to_dict())))
    after = recut(back, run.details.threshold).run
    assert groups(after) == ["a1 a2", "a3", "b1 b2 b3 b4", "blank", "c1 c2 c3"]
    assert entity_of(after, "b4").label == "The climber"


SOME = st.lists(st.sampled_from(IDS), min_size=2, max_size=3, unique=True)
STEPS = st.tuples(st.sampled_from(["same", "different", "split", "merge", "move", "rename", "recut"]), SOME)


@settings(max_examples=60)
@given(st.lists(STEPS, max_size=8), st.floats(0, 1))
def test_every_kept_correction_holds_after_any_sequence(run, steps, threshold):
    for action, ids in steps:
        entities = [entity_of(run, id).id for id in ids]
        special = {"merge": [entities], "move": [ids[0], entities[1]], "rename": [entities[0], ids[1]]}
        arguments = (special | {"recut": [threshold]}).get(action, [ids])
        earlier, notes = run, []
        with suppress(InputError):
            run, notes = getattr(corrections, action)(run, *arguments)
        assert sorted(d for entity in run.entities for d in entity.documents) == IDS
        assert len({entity.id for entity in run.entities}) == len(run.entities)
        for correction in run.corrections:
            first, *others = (entity_of(run, id) for id in correction.documents)
            assert all((other is first) == (correction.kind == "same") for other in others)
            assert correction.kind != "rename" or first.label == correction.label
        assert notes or all(c in run.corrections for c in earlier.corrections if c.kind != "rename")
        if action == "recut":
            assert run.corrections == earlier.corrections


@pytest.mark.parametrize(
    ("action", "arguments", "error"),
    [
        (same, [["a1", "a1"]], InputError),
        (different, [["a1", "nobody"]], NotFoundError),
        (merge, [["e1", "e1"]], InputError),
        (move, ["a1", "e99"], NotFoundError),
        (split, [[]], InputError),
        (rename, ["e1", "x" * 301], InputError),
        (recut, [float("nan")], InputError),
        (forget, [1], NotFoundError),
    ],
)
def test_bad_corrections_are_refused(run, action, arguments, error):
    with pytest.raises(error):
        action(run, *arguments)


def test_no_cut_without_a_dendrogram():
    with pytest.raises(InputError, match="no dendrogram"):
        recut(run_by("one-in-one"), 0.5)


def test_saves_and_refuses_an_outdated_copy(database):
    store, run = RunStore(database), run_by("bow")
    store.save(run)
    corrected = correct(run.id, split, ["a1"]).run
    assert store.get(run.id) == corrected and groups(corrected)[0] == "a1"
    with pytest.raises(ConflictError):
        correct(run, split, ["b1"])
