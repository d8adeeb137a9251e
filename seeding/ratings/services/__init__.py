"""Who is strong: past results, ratings and tier criteria."""
