"""The label gate: a second derivation of the answer key, from the rendered packets.

It repeats the parser, the seven tests and the rule table on purpose and uses the standard library
alone, so that a mistake in the package cannot vouch for itself.
"""
