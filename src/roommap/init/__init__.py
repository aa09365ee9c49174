"""`roommap init`: look at an analyst's files, and write the config that checks them."""
