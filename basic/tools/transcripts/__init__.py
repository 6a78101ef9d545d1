"""Records a game as a transcript."""
