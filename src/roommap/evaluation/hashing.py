"""Hashes of content, which neither line ends nor the layout of a JSON file can change."""

import hashlib
import json


def sha256_of(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
