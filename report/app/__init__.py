"""The check in the browser: the page, the Python that it runs, and their build."""
