-- {{< show NAME >}} sets in what the function NAME of the page's module made.
-- It goes in as finished HTML, so no text from a run or a corpus is ever read as Markdown.
local function show(args)
  local path = pandoc.path
  local page = path.split_extension(path.filename(quarto.doc.input_file))
  local name = pandoc.utils.stringify(args[1]) .. ".html"
  local file = io.open(path.join({ path.directory(quarto.doc.input_file), "_generated", page, name }), "rb")
  if not file then
    io.stderr:write(page .. " is not built: run `python -m report.build` first.\n")
    os.exit(1)
  end
  local html = file:read("a")
  file:close()
  return pandoc.RawBlock("html", html)
end

return { show = show }
