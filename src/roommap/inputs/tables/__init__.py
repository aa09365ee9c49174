"""CSV files and workbooks, read as headers and rows of text."""
