from collections import Counter
from collections.abc import Sequence

from ...graph.run import Entity, Run
from ..methods.base import Grouping
from ..pile import Pile


def describe(run: Run, entities: Sequence[Entity], pile: Pile, grouping: Grouping | None = None) -> None:
    """Fills in the label of each of `entities`."""
    observations = {observation.id: observation for observation in run.observations}
    for entity in entities:
        titles = Counter(c.title for document in entity.documents for c in observations[document].concepts[:10])
        entity.label = ", ".join(title for title, _ in titles.most_common(3)) or entity.documents[0]
