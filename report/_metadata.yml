# Quarto applies this to every page in this folder.
filters:
  - path: headings.lua
    at: post-render # Any earlier, and Quarto drops the attributes from a table with column widths.
