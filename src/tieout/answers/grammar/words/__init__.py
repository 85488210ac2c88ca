"""From text to tokens: the words that are known, and the names of measures."""
