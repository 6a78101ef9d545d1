"""From a line's text to its statements: the lexer, the grammar and the tree that it builds."""
