"""The arms that call a model: the prompt, the reply, the estimate and the run."""
