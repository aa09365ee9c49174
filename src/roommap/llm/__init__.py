"""Calls to a language model: two protocols, retries, prices, and a batch that survives a crash."""
