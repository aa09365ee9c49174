"""An earlier check, opened with all that people have typed in its lists since."""
