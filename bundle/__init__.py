"""The download for Windows: Python, Twenties and its packages in one zip, made on any system."""
