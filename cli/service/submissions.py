"""Documents as a request brings them: in JSON, or as the files of a form."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, Json, field_validator
from starlette.requests import Request

from ...disambig.methods import METHODS
from ...graph.errors import InputError, LimitError
from ...graph.support.progress import task

if TYPE_CHECKING:
    from ...disambig.document import Document

MOST_FILES = 25_000
MOST_CHARACTERS = 1_000_000_000

_FIELD = Literal["id", "text", "name", "title", "url", "snippet"]
_Options = dict[str, bool | int | float]
_FILE_OPTIONS = frozenset({"model", "embedding_folder"})


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Documents(Strict):
    documents: list[str | dict[str, Any]] = Field([], description="Texts, or objects with `id`, `text` and so on.")
    columns: dict[_FIELD, str] | Json[dict[_FIELD, str]] = Field({}, description="The heading of each field's column.")


class Annotation(Documents):
    name: str = Field("", description="Mentions of this name are passed over.")
    min_weight: float = Field(0, ge=0, le=1)


class Clustering(Documents):
    """Only built-in methods, and only numbers as options: a request never names code or a file."""

    name: str | None = Field(None, max_length=500, description="Default: each document's `name`.")
    method: Literal[tuple(METHODS)] = "auto"  # type: ignore[valid-type]
    k: int | None = None
    threshold: float | None = None
    linkage: str = "average"
    window: int | None = None
    language: str | None = Field(None, pattern="^[A-Za-z-]{2,20}$")
    seed: int = Field(0, ge=0, lt=2**32)
    options: _Options | Json[_Options] = {}

    @field_validator("options")
    @classmethod
    def _name_no_file(cls, options: _Options) -> _Options:
        if named := _FILE_OPTIONS.intersection(options):
            raise ValueError(f"{min(named)} names a file, so it works only on the command line")
        return options


Fields = TypeVar("Fields", bound=Documents)


@dataclass(frozen=True)
class Submission:
    """Still unparsed, since that is work for the job's process."""

    files: list[tuple[str, bytes]]
    records: list[str | dict[str, Any]]
    columns: dict[str, str]

    def read(self, most_characters: int = MOST_CHARACTERS) -> "list[Document]":
        from ...disambig.readers import Columns, read_bytes, read_documents

        columns = Columns(**self.columns)
        # In a list, the readers would take a bare string that looks like a file's name for a mistake.
        key = columns.text or "text"
        records = [{key: record} if isinstance(record, str) else record for record in self.records]
        documents = read_documents(records, columns=columns) if records else []
        characters = 0
        with task("Reading the documents", len(self.files)) as advance:
            for name, data in self.files:
                documents += (found := read_bytes(name, data, columns=columns))
                if (characters := characters + sum(len(document.text) for document in found)) > most_characters:
                    raise LimitError(f"The files unpack to over {most_characters:,} characters. Send fewer at a time.")
                advance(1)
        if not documents:
            raise InputError("The files hold no documents.")
        return documents


async def receive(request: Request, model: type[Fields]) -> tuple[Submission, Fields]:
    files = []
    if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        async with request.form(max_files=MOST_FILES) as form:
            values = {}
            for key, value in form.multi_items():
                if not isinstance(value, str):
                    files.append((value.filename or "", await value.read()))
                elif value:
                    values[key] = value
        fields = model.model_validate(values)
    else:
        fields = model.model_validate_json(await request.body())
    if not (files or fields.documents):
        raise InputError("There are no documents. Send `documents` in JSON, or `files` in a multipart form.")
    return Submission(files, fields.documents, {str(key): value for key, value in fields.columns.items()}), fields


def described(model: type[Documents]) -> dict[str, Any]:
    """The two forms of the body, for OpenAPI."""
    schema = model.model_json_schema()
    fields = {name: field for name, field in schema["properties"].items() if name != "documents"}
    files = {"type": "array", "items": {"type": "string", "format": "binary"}}
    form = {"type": "object", "properties": {"files": files, **fields}, "required": ["files"]}
    content = {"application/json": {"schema": schema}, "multipart/form-data": {"schema": form}}
    return {"requestBody": {"required": True, "content": content}}
