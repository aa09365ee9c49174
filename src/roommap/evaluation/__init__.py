"""Is a model call worth paying for? The corpus, the arms, their runs and their scores."""
