"""Find and list broken room and rate mappings.

The names in `__all__` are the public interface. The modules beneath it may change.
"""

from roommap.checking.result import CheckResult
from roommap.checking.run import check
from roommap.errors import CallError, DataError, RoommapError

__version__ = "0.1.0"
__all__ = ["CallError", "CheckResult", "DataError", "RoommapError", "__version__", "check"]
