"""The optimiser. A reader can skip it: the engine gives the same results without it.

When a program has been busy for a while, the statements that it has run become one Python function,
a region, with local variables and Python's own loops. Anything else leaves the region, for the
statement-by-statement engine to deal with.

    accelerator   when to make a region, and when to enter it
    region        finds the statements, and what is true at each
    assumptions   checks that those facts hold, on the way in
    layout        arranges jumps as loops
    translator    the plain translator, changed to make part of a region
    passes        lists the optimisations, each of which is a module here that adds to that translator
"""
