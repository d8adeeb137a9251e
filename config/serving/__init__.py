"""What `twenties serve` puts round the web server."""
