"""Numbered lines as text: decoding, repair, renumbering and saving."""
