"""Senseval-2 lexical-sample XML, the format of SenseClusters."""

from collections.abc import Iterator
from pathlib import Path

from ...graph.errors import InputError
from ..document import Document
from .weps import parse_xml


def read_senseval(path: Path) -> Iterator[tuple[Document, list[str]]]:
    """Each instance with its senses. Its name is the `<head>` word, or the `<lexelt>` where heads differ."""
    root = parse_xml(path)
    if root.find(".//instance") is None:
        raise InputError(
            f"{path} has no <instance>, so it is not Senseval-2 XML. For a WePS corpus, give its folder."
        )
    for lexelt in root.iter("lexelt"):
        heads = {"".join(head.itertext()).strip() for head in lexelt.iter("head")}
        name = heads.pop() if len(heads) == 1 else lexelt.get("item", path.stem)
        for number, instance in enumerate(lexelt.iter("instance"), 1):
            text = "".join(piece for context in instance.iter("context") for piece in context.itertext())
            senses = [sense for answer in instance.iter("answer") if (sense := answer.get("senseid"))]
            yield Document(instance.get("id", str(number)), text.strip(), name), senses
