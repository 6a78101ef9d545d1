"""What a dialect fills in: its record, and the small objects that it may replace."""
