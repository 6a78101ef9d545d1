"""From a statement's tree to Python source. Each class builds on the one before it:

writer (lines of code) -> expressions -> assignments -> input_output -> control (the whole translator)
"""
