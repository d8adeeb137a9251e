"""What the big screens show, cut into pages that can be read from the back of a hall."""
