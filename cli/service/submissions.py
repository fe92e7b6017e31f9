"""Documents as a request brings them: in JSON, or as the files of a form."""

import re
from dataclasses import dataclass, field, fields
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter
from starlette.requests import Request

from ...graph.errors import InputError, LimitError
from ...graph.support.progress import task
from .bodies import Documents, Headings, Records

if TYPE_CHECKING:
    from ...disambig.document import Document
    from ...disambig.matching.subjects import Subject
    from ...disambig.readers import Columns

MOST_FILES = 25_000
MOST_CHARACTERS = 1_000_000_000

Upload = tuple[str, bytes]

_RECORDS: TypeAdapter[Records] = TypeAdapter(Records)


@dataclass(frozen=True)
class Submission:
    """Still unparsed, since that is work for the job's process."""

    files: list[Upload] = field(default_factory=list)
    records: Records = field(default_factory=list)
    columns: Headings = field(default_factory=dict)
    pasted: Records = field(default_factory=list)
    """Records beside the files, to which `columns` does not apply."""

    def __bool__(self) -> bool:
        return bool(self.files or self.records or self.pasted)

    def read(self, most_characters: int = MOST_CHARACTERS) -> list[Document]:
        from ...disambig.readers import iter_documents, read_uploads

        columns = self.named_columns()
        # In a list, the readers would take a bare string that looks like a file's name for a mistake.
        key, *_ = columns.asked().get("text") or ["text"]
        records = [{key: record} if isinstance(record, str) else record for record in self.records]
        found = chain(
            iter_documents(records, columns=columns) if records else (),
            read_uploads(self.files, columns=columns) if self.files else (),
            iter_documents(self.pasted) if self.pasted else (),
        )
        documents, characters = [], 0
        with task("Reading the documents"):
            for document in found:
                if (characters := characters + len(document.text)) > most_characters:
                    raise LimitError(f"The files unpack to over {most_characters:,} characters. Send fewer at a time.")
                documents.append(document)
        if not documents:
            raise InputError("The files hold no documents. Pictures, scripts and styles are not read.")
        return documents

    def read_subjects(self) -> list[Subject]:
        from ...disambig.matching.subjects import read_subjects

        with TemporaryDirectory() as folder:
            paths = [Path(folder, _plain_name(name)) for name, _ in self.files]
            if len(set(paths)) < len(paths):
                raise InputError("Two files of subjects have one name.")
            for path, (_, data) in zip(paths, self.files, strict=True):
                path.write_bytes(data)
            return read_subjects([*paths, *self.records], columns=self.named_columns())

    def named_columns(self) -> Columns:
        from ...disambig.readers import Columns

        known = [field.name for field in fields(Columns)]
        if unknown := self.columns.keys() - known:
            raise InputError(f"There is no field {min(unknown)!r}. The fields: {', '.join(known)}.")
        return Columns(**self.columns)


def _plain_name(name: str) -> str:
    return re.sub(r"[^\w.-]+", "_", name)[-60:].strip(".") or "subjects"


async def receive[Body: Documents](request: Request, model: type[Body]) -> tuple[Submission, Body]:
    submission, body, _ = await receive_parts(request, model)
    if not submission:
        raise InputError("There are no documents. Send `documents` in JSON, or `files` in a multipart form.")
    return submission, body


async def receive_parts[Body: Documents](
    request: Request, model: type[Body], *others: str
) -> tuple[Submission, Body, dict[str, list[Upload]]]:
    """The files of the parts that are named in `others` are given apart from the documents."""
    parts: dict[str, list[Upload]] = {name: [] for name in ("files", "pasted", *others)}
    if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        async with request.form(max_files=MOST_FILES) as form:
            values: dict[str, Any] = {}
            for key, value in form.multi_items():
                if not isinstance(value, str):
                    parts.get(key, parts["files"]).append((value.filename or "", await value.read()))
                elif value:
                    values[key] = form.getlist(key) if key == "aliases" else value
        body = model.model_validate(values)
    else:
        body = model.model_validate_json(await request.body())
    pasted = [record for _, data in parts.pop("pasted") for record in _RECORDS.validate_json(data)]
    return Submission(parts.pop("files"), body.documents, body.columns, pasted), body, parts


def described(model: type[Documents], *others: str) -> dict[str, Any]:
    """The two forms of the body, for OpenAPI."""
    schema = model.model_json_schema()
    values = {name: value for name, value in schema["properties"].items() if name != "documents"}
    files = {name: {"type": "array", "items": {"type": "string", "format": "binary"}} for name in ("files", *others)}
    form = {"type": "object", "properties": values | files}
    content = {"application/json": {"schema": schema}, "multipart/form-data": {"schema": form}}
    return {"requestBody": {"required": True, "content": content}}
