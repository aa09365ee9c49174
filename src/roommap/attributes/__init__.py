"""What a bed, a view, a meal or a term means, and whether two of them agree."""

from roommap.attributes.glossary import Glossary
from roommap.attributes.values import (
    ATTRIBUTES,
    NOTHING_SAID,
    Attribute,
    Attributes,
    Comparison,
    Value,
    compare,
    with_tax,
)

__all__ = [
    "ATTRIBUTES",
    "NOTHING_SAID",
    "Attribute",
    "Attributes",
    "Comparison",
    "Glossary",
    "Value",
    "compare",
    "with_tax",
]
