"""pybasic check: finds faults without running."""
