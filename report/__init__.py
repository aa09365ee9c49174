"""The report site. Each page is a .qmd and the module of the same name, which makes its parts."""

import harness  # noqa: F401  (before Altair, which it spares a slow import)
