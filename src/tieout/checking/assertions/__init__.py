"""The figures that a sentence states, whether a filing wrote it or a claim about one."""
