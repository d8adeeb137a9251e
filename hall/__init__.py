"""What the hall sees: phones, screens and paper, and the live layer under them."""
