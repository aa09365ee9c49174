"""What only the notebooks need: corpus generators, the arms, attacks and training."""

import sys

# If this is installed, jsonschema takes a second to load it, for a format that nothing here uses.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
