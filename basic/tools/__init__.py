"""Ways to understand a listing: check it, chart it, and watch it run."""
