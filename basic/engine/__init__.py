"""Runs a program, by translating each statement to a Python function when it is first reached."""
