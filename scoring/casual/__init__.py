"""What the pages for casual play offer: ways to play, and rulings on a shot."""
