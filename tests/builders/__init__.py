"""What a test is about: rows, stages in play, results and files."""
