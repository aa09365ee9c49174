"""The only code that guesses: which table is which, and what each of its columns holds.

`planner.Planner` makes a plan, and `roommap.exports` carries it out.
"""
