"""Where each of a form's Items begins and ends."""
