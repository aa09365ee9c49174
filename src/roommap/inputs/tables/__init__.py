"""CSV files and workbooks, read as tables of text with recognised columns."""

from roommap.inputs.tables.reading import read_records, read_tables
from roommap.inputs.tables.table import Cells, Table

__all__ = ["Cells", "Table", "read_records", "read_tables"]
