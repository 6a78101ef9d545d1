"""What check and flow both need to know of a listing: its paths, its names and its structure."""
