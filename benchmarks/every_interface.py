"""Times each job on documents and runs as a command, a Python call and an HTTP request, at two sizes.

    python benchmarks/every_interface.py [one_name] [archive]

The sample wiki is loaded. Each is timed once, after the same job on a few documents has warmed it up.
"""

import os
import time
from collections.abc import Callable
from typing import NamedTuple

import httpx
from index_speed import articles, written
from measuring import header, namesakes, row, run_chosen, sample_home, scratch_home, timed, web_pages
from service_load import TOKEN, service

from namesakes import disambig, graph

NAME, ABOUT = "Paul Collins", "a professor of computer science"
NEW, WARM_UP = 12, 50


class Job(NamedTuple):
    command: tuple
    call: Callable[[], object] | None
    request: tuple
    """A path, and the body if it is posted."""


def ask(client: httpx.Client, path: str, body: dict | None = None) -> None:
    """Waits for the job, if the request starts one."""
    answer = client.request("POST" if body else "GET", path, json=body).raise_for_status()
    if answer.status_code == 202:
        while (job := client.get(f"jobs/{answer.json()['id']}").json())["status"] in ("queued", "running"):
            time.sleep(0.02)
        assert job["status"] == "done", job


def pages(count: int) -> list[dict]:
    """Several names' pages under one name."""
    rows = []
    for folder in sorted(web_pages().iterdir(), key=lambda one: (one.name != NAME.replace(" ", "_"), one.name)):
        for document in disambig.read_documents(folder / "raw") if len(rows) < count else ():
            text = document.text
            for theirs, ours in zip(folder.name.split("_"), NAME.split(), strict=True):
                text = text.replace(theirs, ours)
            rows += [{"id": f"{folder.name}-{len(rows)}", "text": text}] * (NAME in text)
    return rows[:count]


def on_any_run(id: str, folder, new: list[dict], a: str, b: str, c: str) -> dict[str, Job]:
    store, at = graph.RunStore(), f"runs/{id}"
    batches = [[one | {"id": f"{n}-{one['id']}", "text": f"{n}. {one['text']}"} for one in new] for n in range(3)]

    def export(format: str, call: Callable[[], object] | None = None) -> Job:
        return Job(("runs", "export", id, "-o", folder / f"run.{format}"), call, (f"{at}/export?format={format}",))

    return {
        "runs show": Job(("runs", "show", id), lambda: store.get(id), (at,)),
        "profile": Job(("profile", id, "e1"), lambda: store.part(id, ["e1"]), (f"{at}/entity?id=e1",)),
        "explain": Job(("explain", id, a, b), lambda: disambig.explain(id, a, b), (f"{at}/explain?a={a}&b={b}",)),
        "review": Job(("review", id), lambda: disambig.questions(id), (f"{at}/questions",)),
        "export, CSV": export("csv", lambda: disambig.to_frame(store.get(id))),
        "export, workbook": export("xlsx"),
        "export, report": export("html"),
        "correct, split": Job(
            ("correct", id, "split", a),
            lambda: disambig.correct(id, disambig.corrections.split, [b]),
            (f"{at}/corrections", {"action": "split", "documents": [c], "brief": True}),
        ),
        f"assign, {NEW} more": Job(
            ("assign", id, written(batches[0], folder / "new.jsonl")),
            lambda: disambig.assign(id, batches[1]),
            (f"{at}/assign", {"documents": batches[2]}),
        ),
    }


def of_one_name(rows: list[dict], folder) -> dict[str, Job]:
    rows, new = rows[NEW:], rows[:NEW]
    path, [run] = written(rows, folder / "rows.jsonl"), disambig.cluster(rows, NAME)
    # The service annotates up to 5 MB at a time.
    short = [one | {"text": one["text"][:3000]} for one in rows]
    return {
        "cluster": Job(
            ("cluster", path, "--name", NAME),
            lambda: disambig.cluster(rows, NAME),
            ("cluster", {"name": NAME, "documents": rows}),
        ),
        "match": Job(
            ("match", path, "--name", NAME, "--about", ABOUT),
            lambda: disambig.match(rows, disambig.Subject.of(NAME, ABOUT)),
            ("match", {"name": NAME, "about": ABOUT, "documents": rows}),
        ),
        "annotate, 3,000 characters of each": Job(
            ("annotate", written(short, folder / "short.jsonl")),
            lambda: disambig.annotate(short),
            ("annotate", {"documents": short}),
        ),
    } | on_any_run(run.id, folder, new, *(f"{one}@e1" for one in run.entity("e1").documents[:3]))


def of_everyone(rows: list[dict], folder) -> dict[str, Job]:
    rows, new = rows[NEW:], rows[:NEW]
    id = disambig.index(rows).id
    archive, at = graph.Archive(id), f"runs/{id}"
    a, *_, b = (one["id"] for one in archive.entities(kind="person", limit=20))
    mentions = [f"{one}@{a}" for one in graph.RunStore().part(id, [a]).entity(a).documents[:3]]
    return {
        "entities": Job(("entities", id, "--search", "a"), lambda: archive.entities("a"), (f"{at}/entities?q=a",)),
        "shared-names": Job(("shared-names", id), archive.namesakes, (f"{at}/shared-names",)),
        "appears-with": Job(("appears-with", id, a), lambda: archive.company(a), (f"{at}/appears-with?entity={a}",)),
        "chain": Job(("chain", id, a, b), lambda: archive.chain(a, b), (f"{at}/chain?a={a}&b={b}",)),
    } | on_any_run(id, folder, new, *mentions)


def measure(jobs_of: Callable[..., dict[str, Job]], rows: list[dict], usual: int) -> None:
    home = os.environ["NAMESAKES_HOME"] = str(sample_home())
    store, cells = graph.RunStore(), {}
    earlier = {one.id for one in store.summaries()}
    with service() as port, scratch_home() as folder:
        headers = {"Authorization": f"Bearer {TOKEN}"}
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}/api", headers=headers, timeout=600)
        for size in (WARM_UP, usual, 10 * usual):
            for label, job in jobs_of(rows[: size + NEW], folder).items():
                seconds = (
                    namesakes(*job.command, home=home).seconds,
                    timed(job.call).seconds if job.call else "",
                    timed(lambda: ask(client, *job.request)).seconds,  # noqa: B023
                )
                cells.setdefault(label, []).extend(seconds if size > WARM_UP else ())
    for id in {one.id for one in store.summaries()} - earlier:
        store.delete(id)
    header("Seconds", f"{usual}: command", "Python", "HTTP", f"{10 * usual:,}: command", "Python", "HTTP")
    for label, seconds in cells.items():
        row(label, *seconds)


def one_name() -> None:
    measure(of_one_name, pages(1000 + NEW), 100)


def archive() -> None:
    measure(of_everyone, articles(), 200)


if __name__ == "__main__":
    run_chosen([one_name, archive])
