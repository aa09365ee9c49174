"""What the pages say, worked out from the runs and the source. No markup is made here."""
