"""What insiders bought, sold and were paid, from their Forms 3, 4 and 5."""
