"""PostgreSQL and Ollama, installed and run for a user who has neither."""
