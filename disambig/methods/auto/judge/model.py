"""The learned part of the method, and its file."""

import json
import os
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from pathlib import Path

from .....graph.errors import InputError, check_format
from .....graph.support.files import replacing
from .judge import Judge

MODEL_FORMAT = 3
SHIPPED = Path(__file__).parent / "data"
"""One file for each judge, so that a run opens only the one that it needs."""

ENGLISH_TEXTS, OTHER_TEXTS, WORDS_ALONE = "with_embeddings", "with_multilingual_embeddings", "without_embeddings"
RECORDS = "records"


@dataclass(frozen=True)
class Model:
    judges: dict[str, Judge] = field(default_factory=dict)
    """By the documents that each is for. The shipped judges stand in for those that it lacks."""
    source: str = "shipped"

    def judge(self, name: str) -> Judge:
        return self.judges[name] if name in self.judges else _shipped(name)[0]

    def describe(self, name: str) -> str:
        """Says which judge it is, down to its weights."""
        return f"{self.source}, {name}" if name in self.judges else f"shipped {_shipped(name)[1]}, {name}"

    def save(self, path: str | os.PathLike[str]) -> None:
        judges = {name: judge.to_dict() for name, judge in self.judges.items()}
        with replacing(Path(path)) as draft:
            draft.write_text(json.dumps({"format_version": MODEL_FORMAT, **judges}, separators=(",", ":")))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Model:
        try:
            content = Path(path).expanduser().read_bytes()
            data = json.loads(content)
            version = data.pop("format_version")
            check_format("model", version, MODEL_FORMAT)
            if version == 1:
                # What it learned from other languages than English, it learned without embeddings.
                data[OTHER_TEXTS] = data[WORDS_ALONE]
            if not data or data.keys() - {ENGLISH_TEXTS, OTHER_TEXTS, WORDS_ALONE, RECORDS}:
                raise ValueError("it has no judge, or an unknown one")
            judges = {name: Judge.from_dict(judge) for name, judge in data.items()}
        except OSError as error:
            raise InputError(f"Cannot read the model {path}: {error.strerror}.") from error
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise InputError(f"{path} is damaged, or is no model from `namesakes train`.") from error
        return cls(judges, f"{Path(path).name} {sha256(content).hexdigest()[:12]}")


def save_shipped(name: str, judge: Judge, folder: Path = SHIPPED) -> None:
    Model({name: judge}).save(folder / f"{name}.json")


@cache
def _shipped(name: str) -> tuple[Judge, str]:
    model = Model.load(SHIPPED / f"{name}.json")
    return model.judges[name], model.source.rpartition(" ")[2]
