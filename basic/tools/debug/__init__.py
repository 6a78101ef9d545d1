"""Watches a run through the interpreter's hooks: the debugger, the trace and the profile."""
