"""Charts: matplotlib for fixed figures, Altair where the reader explores."""

INK, MUTED, GRID = "#1b2733", "#5b6672", "#e6e3dc"
FONT = "Helvetica Neue, Arial, Liberation Sans"
