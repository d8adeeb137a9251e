"""What the public may see of a tournament, read in the shapes that phones and screens show."""
