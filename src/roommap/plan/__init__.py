"""The only code that guesses: which table is which, and what each of its columns holds.

`planner.Planner` makes a plan, and `roommap.exports` carries it out. A table has a role (such as
CRS or mappings) and a shape (such as rooms, or room-and-rate pairs). A field is what a column
holds, such as `room_code`. Each guess is scored by adding up signs: clues such as "its header says
code", which `resources/plan.toml` weighs.
"""
