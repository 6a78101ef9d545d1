"""Microsoft's arithmetic, functions, RND and number text, exact to the bit. Nothing here does I/O."""
