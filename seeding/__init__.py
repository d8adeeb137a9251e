"""Who sits where: tiers, ratings, the rotation, no-shows, pools, Swiss, brackets and advancing."""
