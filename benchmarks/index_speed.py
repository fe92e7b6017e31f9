"""Times `index` on the BBC archive, saving included: python benchmarks/index_speed.py [archive] [peer] [ten_times]"""

import json
import lzma
import re
from collections import Counter
from pathlib import Path

from measuring import DATA, header, namesakes, row, run, run_chosen, scratch_home, timed
from versus_peers import PEERS, peer_program

from namesakes.disambig.review.corrections import correct, rename, split
from namesakes.graph import Database
from namesakes.graph.runs.everyone import Archive
from namesakes.graph.runs.store import RunStore

PEER_SHARE, WEEK, FAMOUS = 20, 50, 20
CAPITALISED = re.compile(r"\b[A-Z][a-z]{3,}\b")


def articles(copies: int = 1) -> list[dict]:
    """Each further copy has other rare names and another order of paragraphs, so that none is a mere repeat."""
    with lzma.open(DATA / "news" / "bbc.jsonl.xz", "rt", encoding="utf-8") as file:
        rows = list(map(json.loads, file))
    spread = Counter(word for one in rows for word in set(re.findall(r"\w+", one["text"])))
    rare = {word for word in spread if spread[word] < FAMOUS and not spread[word.lower()]}

    def varied(text: str, copy: int) -> str:
        text = CAPITALISED.sub(lambda word: word[0] + f"{'bdfgklmnp'[copy - 1]}on" * (word[0] in rare), text)
        paragraphs = text.split("\r\n\r\n")
        return "\n\n".join(paragraphs[:1] + paragraphs[1:][copy:] + paragraphs[1:][:copy])

    return rows + [
        {"id": f"{one['id']}-{copy}", "title": varied(one["title"], copy), "text": varied(one["text"], copy)}
        for copy in range(1, copies)
        for one in rows
    ]


def written(rows: list[dict], path: Path) -> Path:
    path.write_text("".join(f"{json.dumps(one)}\n" for one in rows), "utf-8")
    return path


def measure(copies: int) -> None:
    rows = articles(copies)
    week = rows[:: len(rows) // WEEK][:WEEK]
    rows = [one for one in rows if one not in week]
    header("articles", "index, s", "MB", f"assign {WEEK} more, s", "rename, s", "split, s")
    with scratch_home() as folder:
        home = folder / "home"
        whole = namesakes("index", written(rows, folder / "all.jsonl"), "--save", home=home)
        added = namesakes("assign", "last", written(week, folder / "week.jsonl"), home=home)
        database = Database(home)
        largest = Archive("last", database).entities(kind="person", limit=1)[0]["id"]
        document = RunStore(database).part("last", [largest], texts=0).entity(largest).documents[0]
        renamed = timed(lambda: correct("last", rename, largest, "Renamed", database=database), 3)
        parted = timed(lambda: correct("last", split, [f"{document}@{largest}"], database=database))
        row(len(rows), whole.seconds, round(whole.megabytes), added.seconds, renamed.seconds, parted.seconds)
        database.home.stop()


def archive() -> None:
    measure(1)


def ten_times() -> None:
    measure(10)


def peer() -> None:
    """On a share of the articles, without loading its model. The time is scaled up by their length."""
    rows = articles()
    share = rows[::PEER_SHARE]
    with scratch_home() as folder:
        cost = run(peer_program("python"), PEERS / "find_names.py", written(share, folder / "share.jsonl"))
    scale = sum(len(one["text"]) for one in rows) / sum(len(one["text"]) for one in share)
    header("peer", "articles", "s")
    row("distilbert-NER in transformers", len(rows), json.loads(cost.output)["seconds"] * scale)


if __name__ == "__main__":
    run_chosen([archive, peer, ten_times])
