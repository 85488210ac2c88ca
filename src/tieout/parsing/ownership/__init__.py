"""Forms 3, 4 and 5, which are filed as XML."""
