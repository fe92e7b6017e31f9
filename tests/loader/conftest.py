from xml.sax.saxutils import escape, quoteattr

import pyarrow.parquet as pq
import pytest

from namesakes.loader.stages.extraction import extract


class Dumps:
    """Writes small dumps and reads back what was extracted from them."""

    def __init__(self, folder):
        self.folder = folder
        self.pages = 0

    def page(self, title, text="", *, ns=0, id=None, revision=1, redirect=None):
        self.pages += 1
        pointer = "" if redirect is None else f"<redirect title={quoteattr(redirect)} />"
        return (
            f"<page><title>{escape(title)}</title><ns>{ns}</ns><id>{id or self.pages}</id>{pointer}"
            f"<revision><id>{revision}</id><contributor><id>777</id></contributor>"
            f'<text xml:space="preserve">{escape(text)}</text></revision></page>\n'
        )

    def xml(self, *pages, language="en", namespaces=(), case="first-letter"):
        names = "".join(f'<namespace key="{key}">{name}</namespace>' for key, name in namespaces)
        return (
            f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="{language}">\n'
            f"<siteinfo><dbname>{language}wiki</dbname><case>{case}</case><namespaces>{names}</namespaces>"
            f"</siteinfo>\n{''.join(pages)}</mediawiki>\n"
        )

    def save(self, content, name="dump.xml"):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self.folder / name

    def extract(self, *paths, work="work", **options):
        return Extracted(extract(paths, self.folder / work, **({"memory": 1 << 30} | options)))

    def load(self, *pages, **header):
        return self.extract(self.save(self.xml(*pages, **header)))


class Extracted:
    def __init__(self, extraction):
        self.tables, self.counts, self.skipped = extraction.tables, extraction.counts, extraction.skipped
        self.rows = {file.stem: pq.read_table(file).to_pylist() for file in self.tables.folder.glob("*.parquet")}
        self.titles = {row["id"]: row["title"] for row in self.rows["concepts"] + self.rows["disambiguations"]}

    def column(self, table, column, by="title"):
        return {row[by]: row[column] for row in self.rows[table]}

    def pairs(self, table="links"):
        targets = self.column("categories", "title", "id") if table == "in_category" else self.titles
        return sorted((self.titles[row["source"]], targets[row["target"]]) for row in self.rows[table])

    def redirects(self):
        return {row["title"]: self.titles[row["target"]] for row in self.rows["redirects"]}

    def senses(self, text):
        form = self.column("surface_forms", "id", "text").get(text)
        rows = [row for row in self.rows["means"] if row["source"] == form]
        return {self.titles[row["target"]]: (row["count"], row["commonness"]) for row in rows}


@pytest.fixture
def dumps(tmp_path):
    return Dumps(tmp_path)
