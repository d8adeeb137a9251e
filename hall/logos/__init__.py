"""A club's logo, on its tournament's public pages, screens and paper."""
