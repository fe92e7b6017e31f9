"""Settings for the processes that are ours alone: the command line's and the workers'. A library must not make them."""

import gc
import os
import sys
import warnings
from traceback import walk_stack

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


def tune_own_process() -> None:
    # Imports and runs are very many small objects without cycles, which Python would scan again and again.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # OpenBLAS's idle threads would spin for 2^26 cycles after every product, on the cores that our threads need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "12")
    # Requests silences this itself, but another thread's import can put the earlier filters back meanwhile.
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")
    sys.meta_path.insert(0, _DriverWithoutFrames())


class _DriverWithoutFrames:
    """Neo4j's driver imports pandas and PyArrow if it can, for conversions that we never ask of it."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in ("pandas", "pyarrow"):
            importers = (frame.f_globals.get("__package__") for frame, _ in walk_stack(sys._getframe()))
            if "neo4j" in importers:
                raise ModuleNotFoundError(name)
