from .loading import LoadSummary as LoadSummary
from .loading import load as load
