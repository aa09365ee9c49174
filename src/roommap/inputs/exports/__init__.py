"""A hotel's own exports, assembled into one mapping set for each property."""

from roommap.inputs.exports.estate import Estate

__all__ = ["Estate"]
