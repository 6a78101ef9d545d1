"""The built-in statements and functions, by theme. define.py says how to write one."""
