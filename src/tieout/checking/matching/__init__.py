"""Whether an assertion agrees with the evidence."""
