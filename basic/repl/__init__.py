"""The prompt, and the terminal that it shares with a running program."""
