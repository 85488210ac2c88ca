"""The job queue and the event outbox. Nothing here knows a feature."""
