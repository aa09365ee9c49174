"""What a bed, a view, a meal or a term means, and whether two of them agree."""

from roommap.attributes.comparison import Comparison, agree, compare
from roommap.attributes.glossary import GAP, Glossary
from roommap.attributes.table import ATTRIBUTES, TABLE, attributes_of, columns_of, packet_attributes
from roommap.attributes.values import NOTHING_SAID, Attribute, Attributes, Value, with_tax

__all__ = [
    "ATTRIBUTES",
    "GAP",
    "NOTHING_SAID",
    "TABLE",
    "Attribute",
    "Attributes",
    "Comparison",
    "Glossary",
    "Value",
    "agree",
    "attributes_of",
    "columns_of",
    "compare",
    "packet_attributes",
    "with_tax",
]
