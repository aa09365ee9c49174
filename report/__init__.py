"""The report site. Each page is a .qmd and the module of the same name, which makes its parts."""
