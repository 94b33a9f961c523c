"""Turns a file, a query or a table in memory into cells under duckslope's own column names.

Each reader is imported only when it is needed, since pyarrow alone doubles a command's start-up time.
"""

from duckslope.inputs.readers.formats import read_input
from duckslope.inputs.readers.request import Cells, Request

__all__ = ["Cells", "Request", "read_input"]
