from .loading import LoadSummary as LoadSummary
from .loading import load as load
from .sources.finding import find_dumps as find_dumps
from .stages.extraction import extract as extract
