"""The report site: its pages, and the code that works out and draws what they show."""
