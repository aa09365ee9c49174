"""The scorer: corpora and run records, their grades, and the statistics of those."""
