import copy
import json
from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from namesakes.disambig.document import Document
from namesakes.disambig.methods import get_method
from namesakes.disambig.results.building import make_run
from namesakes.disambig.results.extending import extend_run
from namesakes.disambig.review import corrections
from namesakes.disambig.review.corrections import (
    confirm,
    correct,
    different,
    forget,
    merge,
    move,
    recut,
    rename,
    restore,
    same,
    split,
)
from namesakes.disambig.review.history import entries
from namesakes.disambig.review.queue import questions
from namesakes.disambig.review.rules import holding, owners_in
from namesakes.disambig.settings import Settings
from namesakes.graph.errors import ConflictError, InputError, NotFoundError
from namesakes.graph.runs.model import Run
from namesakes.graph.runs.store import RunStore

TOPICS = {"a": "violin sonata orchestra", "b": "glacier summit avalanche", "c": "tariff inflation currency"}
IDS = [f"{topic}{number}" for topic in TOPICS for number in (1, 2, 3)]


def document(id):
    return Document(id, f"John Doe: {TOPICS[id[0]]}" + " encore" * (id in ("a1", "a2")) + f" word{id}")


def run_by(method, *more, **settings):
    return make_run("John Doe", [*map(document, IDS), *more], get_method(method), Settings(**settings), None)


def state(run):
    return run.entities, run.observations, run.settings, run.details, run.corrections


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
    assert notes == ["From e2 to e1: b1, b2 and b3."] and run == before


def test_different_moves_only_the_less_typical_document(run):
    after = different(run, ["a3", "a1"]).run
    assert groups(after)[:2] == ["a1 a2", "a3"]
    assert entity_of(after, "a1").id == entity_of(run, "a1").id
    assert len({entity.label for entity in after.entities}) == 4


def test_without_a_dendrogram_words_decide():
    assert groups(different(run_by("all-in-one"), ["a1", "b1", "c1"]).run) == ["a1 a2 a3", "b1 b2 b3", "c1 c2 c3"]


def test_a_later_correction_replaces_a_contradicting_one_and_says_so(run):
    after, notes = different(same(run, ["a1", "b1"]).run, ["b1", "a1"])
    assert groups(after) == groups(run)
    assert [(entry["kind"], entry["replaced"]) for entry in entries(after)] == [("same", True), ("different", False)]
    assert notes[-1] == "This replaces an earlier correction: a1 is the same as b1."


def test_same_does_not_undo_an_unrelated_correction(run):
    after, notes = same(different(run, ["a2", "b2"]).run, ["a1", "b1"])
    assert entity_of(after, "a1") is entity_of(after, "b1")
    assert entity_of(after, "a2") is not entity_of(after, "b2")
    assert not any("replaces" in note for note in notes)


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


def test_moving_the_only_document_of_a_named_entity_renames_no_other(run):
    named = rename(split(run, ["a3"]).run, "e4", "The stray").run
    after, notes = move(named, "a3", "e2")
    assert "The stray" not in [entity.label for entity in after.entities] and "The stray" in notes[-1]
    assert forget(after, 3).run == named


def test_a_cut_keeps_named_entities_apart_but_a_merge_keeps_the_later_name(run):
    named = rename(rename(run, "e1", "One").run, "e2", "Two").run
    assert sorted(entity.label for entity in recut(named, 0).run.entities) == ["One", "Two"]
    merged, notes = merge(named, ["e1", "e2"])
    assert merged.entities[0].label == "Two" and "One" in notes[-1]
    assert len(recut(merged, 1).run.entities) == 4


def test_corrections_survive_assign_and_export(run):
    earlier = rename(split(run, ["a3"]).run, entity_of(run, "b1").id, "The climber").run
    larger = extend_run(earlier, [document("b4"), Document("blank", "")], get_method("bow"), None)
    back = Run.from_dict(json.loads(json.dumps(larger.to_dict())))
    after = recut(back, run.details.threshold).run
    assert groups(after) == ["a1 a2", "a3", "b1 b2 b3 b4", "c1 c2 c3"]
    assert entity_of(after, "b4").label == "The climber"


def test_an_id_is_never_given_to_another_and_leads_to_the_survivor(run):
    after = split(merge(run, ["e1", "e3"]).run, ["b1"]).run
    assert [entity.id for entity in after.entities] == ["e1", "e2", "e4"]
    assert after.entity("e3") is after.entity("e1")
    assert entity_of(split(forget(after, 2).run, ["b2"]).run, "b2").id == "e5"


@pytest.mark.parametrize("method", ["bow", "one-in-one"])
def test_an_earlier_merge_is_undone_under_later_corrections(method):
    run = run_by(method)
    first, second, third = (entity_of(run, id).id for id in ("a1", "b1", "c1"))
    after = rename(merge(merge(run, [first, second]).run, [third, second]).run, first, "Two of three").run
    undone, expected = forget(after, 1).run, merge(run, [first, third]).run
    assert groups(undone) == groups(expected) and undone.entity(second) == expected.entity(second)
    assert undone.entity(third).label == "Two of three"


def test_undoing_a_split_takes_along_what_built_on_it(run):
    after = rename(split(run, ["a1", "a2"]).run, "e4", "The encores").run
    after = extend_run(after, [Document("a4", document("a1").text)], get_method("bow"), None)
    assert entity_of(after, "a4").id == "e4"
    undone, notes = forget(after, after.corrections[0].id)
    assert groups(undone)[0] == "a1 a2 a3 a4" and not undone.corrections and "The encores" in notes[1]


def test_a_splinter_does_not_draw_the_documents_of_its_old_entity(run):
    larger = extend_run(split(run, ["a3"]).run, list(map(document, ["a4", "a5", "a6"])), get_method("bow"), None)
    assert groups(larger)[:2] == ["a1 a2 a4 a5 a6", "a3"]


def test_a_document_like_one_part_of_a_merged_entity_joins_it():
    merged = merge(run_by("bow", threshold=0.25), ["e1", "e2", "e3"]).run
    assert len(extend_run(merged, [document("c4")], get_method("bow"), None).entities) == 1


@pytest.mark.parametrize("settings", [{}, {"k": 2}])
def test_the_first_cut_can_be_restored(settings):
    run = run_by("bow", **settings)
    restored = recut(recut(recut(run, 1).run, 0).run).run
    assert [(e.id, e.ties) for e in restored.entities] == [(e.id, e.ties) for e in run.entities]
    assert (restored.settings, restored.details) == (run.settings, run.details)


def test_confidence_is_worked_out_again(run):
    def confidence(run):
        return run.observations[run.position("a2")].confidence

    assert confidence(split(run, ["a1"]).run) < 0.6 < confidence(run) == confidence(merge(run, ["e2", "e3"]).run)
    assert confidence(recut(run, 0.6).run) < 0.6


def test_a_document_that_is_confirmed_alone_stays_alone():
    alone = confirm(recut(run_by("bow"), 0.5).run, ["b1"]).run
    assert alone.placements()["b1"][0][1].reviewed
    assert groups(recut(alone, 0).run) == ["a1 a2 a3 b2 b3 c1 c2 c3", "b1"]


def test_a_document_that_was_set_aside_is_brought_back():
    run = run_by("bow", Document("b9", f"Somebody: {TOPICS['b']}"), Document("z", "Nobody sails"))
    assert [o.id for o in run.observations if o.set_aside] == ["b9", "z"]
    with pytest.raises(InputError, match="set aside"):
        move(run, "b9", "e1")
    back = restore(restore(run, "b9").run, "z").run
    assert groups(back)[1:] == ["b1 b2 b3 b9", "c1 c2 c3", "z"]
    assert groups(restore(run, "b9", "e1").run)[0] == "a1 a2 a3 b9"
    assert state(forget(forget(confirm(back, ["z"]).run, 1).run, 1).run) == state(run)


def test_an_article_is_set_or_removed_and_stays_so(run, network):
    linked = corrections.article(run, "e1", "nba", network=network).run
    after = split(linked, ["a3"], network=network).run.entity("e1")
    assert (after.article, after.article_probability) == ("National Basketball Association", 1)
    assert corrections.article(linked, "e1", "", network=network).run.entity("e1").article is None
    assert [e.id for e in corrections.article(linked, "e2", "NBA", network=network).run.entities if e.article] == ["e2"]
    assert forget(linked, 1).run == run


@pytest.mark.parametrize("threshold", [0, 0.42, 1])
def test_true_answers_empty_the_queue_and_put_the_run_right(threshold):
    run, asked = recut(run_by("bow"), threshold).run, set()
    run.details.threshold = 0.2
    while queue := questions(run):
        pair = queue[0]["a"], queue[0]["b"]
        assert pair not in asked and queue[0]["gain"] == max(question["gain"] for question in queue)
        asked.add(pair)
        run = (same if pair[0][0] == pair[1][0] else different)(run, pair).run
    assert groups(run) == ["a1 a2 a3", "b1 b2 b3", "c1 c2 c3"] and len(asked) <= 6


SOME = st.lists(st.sampled_from(IDS), min_size=2, max_size=3, unique=True)
ACTIONS = ["same", "different", "split", "merge", "move", "rename", "confirm", "recut", "forget"]


@settings(max_examples=25, phases=[Phase.generate])
@given(st.lists(st.tuples(st.sampled_from(ACTIONS), SOME), min_size=3, max_size=8), st.floats(0, 1))
def test_any_sequence_is_obeyed_and_can_be_undone(run, steps, threshold):
    start = run
    for action, ids in steps:
        entities = [entity_of(run, id).id for id in ids]
        special = {"merge": [entities], "move": [ids[0], entities[1]], "rename": [entities[0], ids[1]]}
        arguments = (special | {"recut": [threshold], "forget": [int(ids[0][1])]}).get(action, [ids])
        earlier = run
        with suppress(InputError, NotFoundError):
            run = getattr(corrections, action)(run, *arguments).run
        assert Run.from_dict(run.to_dict()) == run
        if run is not earlier and action != "forget":
            assert len(run.corrections) == len(earlier.corrections) + 1 and not entries(run)[-1]["replaced"]
            assert state(forget(run, len(run.corrections)).run) == state(earlier)
        if action == "recut":
            kept = holding(run.corrections, owners_in(run))
            assert all(rule in kept for rule in holding(earlier.corrections, owners_in(earlier)) if rule.together)
    while run.corrections:
        run = forget(run, 1).run
    assert [(e.id, e.ties, e.chosen_label) for e in run.entities] == [(e.id, e.ties, None) for e in start.entities]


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
        (restore, ["a1"], InputError),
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
