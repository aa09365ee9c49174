-- On a phone a table's row is set as a block, so each cell has to carry its column's heading.
-- This does that for the Markdown tables. parts/tables.py does it for the generated ones.
function Table(table)
  local headings = table.head.rows[1].cells
  for _, body in ipairs(table.bodies) do
    for _, row in ipairs(body.body) do
      for column, cell in ipairs(row.cells) do
        cell.attr.attributes["data-heading"] = pandoc.utils.stringify(headings[column].contents)
      end
    end
  end
  return table
end
