"""`make site`: builds the static site. None of this runs in a browser."""
