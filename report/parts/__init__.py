"""What the pages are made of. It is built with htpy, which escapes every string put into it."""
