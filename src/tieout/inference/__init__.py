"""Calls to language models: stages, routing between a local host and Anthropic, cache and audit."""
