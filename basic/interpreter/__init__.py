"""Walks the tree. Start at interpreter.py, which runs statements, and evaluator.py, for expressions."""
