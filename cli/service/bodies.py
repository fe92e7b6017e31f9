"""What a request that brings documents may say. It never names code or a file."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, Json, field_validator

from ...disambig.methods import METHODS

Records = list[str | dict[str, Any]]
Headings = dict[str, str | list[str]]

_Options = dict[str, bool | int | float]
_FILE_OPTIONS = frozenset({"model", "embedding_folder"})


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Documents(Strict):
    documents: Records = Field([], description="Texts, or objects with `id`, `text` and so on.")
    columns: Headings | Json[Headings] = Field({}, description="The heading of each field's column, or several.")


class Annotating(Documents):
    name: str = Field("", description="Mentions of this name are passed over.")
    min_weight: float = Field(0, ge=0, le=1)
    min_probability: float | None = Field(None, ge=0, le=1, description="Less likely links are left out.")
    candidates: int = Field(0, ge=0, le=100, description="How many likely articles to list for each concept.")


class Judging(Documents):
    language: str | None = Field(None, pattern="^[A-Za-z-]{2,20}$")
    options: _Options | Json[_Options] = {}

    @field_validator("options")
    @classmethod
    def _name_no_file(cls, options: _Options) -> _Options:
        if named := _FILE_OPTIONS.intersection(options):
            raise ValueError(f"{min(named)} names a file, so it works only on the command line")
        return options


class Clustering(Judging):
    name: str | None = Field(None, max_length=500, description="Default: each document's `name`.")
    aliases: list[str] = Field([], max_length=100, description="Other names to search for.")
    method: Literal[tuple(METHODS)] = "auto"  # type: ignore[valid-type]
    k: int | None = None
    threshold: float | None = None
    linkage: str = "average"
    window: int | None = None
    seed: int = Field(0, ge=0, lt=2**32)


class Indexing(Judging):
    title: str | None = Field(None, max_length=500, description="What to call the run.")
    threshold: float | None = Field(None, ge=0, le=1)


class Matching(Judging):
    run: str | None = Field(None, description="Search this saved run, and no `documents`.")
    subjects: Records = Field([], description="Objects with a `name`, and a `text` or facts.")
    subject_columns: Headings | Json[Headings] = {}
    name: str = Field("", max_length=500, description="Of one subject, in place of `subjects`.")
    aliases: list[str] = Field([], max_length=100)
    about: str | None = Field(None, description="A description of that subject.")
