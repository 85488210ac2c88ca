"""Which pieces a report needs, and which are still to be written."""
