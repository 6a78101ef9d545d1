"""Records a game as a transcript, and replays transcripts as tests."""
