"""Text from outside, without the characters that show nothing."""


def spaced(text: str) -> str:
    """Each becomes a space, so offsets into the text stay valid."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def printable_line(text: str) -> str:
    return " ".join(spaced(text).split())
