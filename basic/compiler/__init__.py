"""Turns hot loops into Python. A reader can skip it: the interpreter gives the same results without it.

When a program has been busy for a while, the statements that it has run become one Python function, a
region. Any statement that the compiler does not know, or that is sure to fail, is left to the interpreter.
Start at compiler.py, which decides when to make a region, and statements.py, which translates.
"""
