"""What is held about one player: handing it over, and erasing it."""
