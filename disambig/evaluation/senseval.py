"""Senseval-2 lexical-sample XML, the format of SenseClusters."""

import re
from pathlib import Path

from ...graph.errors import InputError
from ..document import Document
from .weps import parse_xml

_PART_OF_SPEECH = re.compile(r"[.-][nva]$")


def read_senseval(path: Path) -> list[tuple[Document, list[str]]]:
    """Each instance with its senses. Its name is the `<head>` word, or the `<lexelt>` where heads differ."""
    root = parse_xml(path)
    if root.find(".//instance") is None:
        raise InputError(f"{path} has no <instance>, so it is not Senseval-2 XML. For a WePS corpus, give its folder.")
    instances: dict[tuple[str, str], tuple[Document, list[str]]] = {}
    for lexelt in root.iter("lexelt"):
        name = _PART_OF_SPEECH.sub("", lexelt.get("item", path.stem))
        heads = {"".join(head.itertext()).strip() for head in lexelt.iter("head")} - {""}
        if len(heads) == 1:
            name = heads.pop()
        for number, instance in enumerate(lexelt.iter("instance"), 1):
            text = "".join(piece for context in instance.iter("context") for piece in context.itertext())
            senses = [sense for answer in instance.iter("answer") if (sense := answer.get("senseid"))]
            id = instance.get("id", str(number))
            if (name, id) in instances:
                raise InputError(f"{path} has two instances of {name} with the id {id!r}.")
            instances[name, id] = Document(id, text.strip(), name), senses
    return list(instances.values())
