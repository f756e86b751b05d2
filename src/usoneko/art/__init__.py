"""Drawings and fonts, for screen and paper alike."""
