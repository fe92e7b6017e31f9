from .extraction import extract as extract
from .loading import LoadSummary as LoadSummary
from .loading import load as load
from .sources import find_dumps as find_dumps
