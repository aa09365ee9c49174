"""The Python that runs in the browser. It calls the package, and has no rule of its own."""
