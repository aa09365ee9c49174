"""A report as a workbook, CSVs, JSON, a page and a summary. They print, and decide nothing."""
