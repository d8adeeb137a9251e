"""A whole tournament as one file, for another installation or for keeping."""
