"""What every report must hold. Code writes it, whichever writer wrote the rest."""
