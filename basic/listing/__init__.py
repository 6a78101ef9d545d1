"""Numbered lines as text: loading, repair, renumbering and saving."""
