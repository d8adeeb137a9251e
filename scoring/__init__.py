"""What happened: rule sets, reports, disputes, standings and tie-breaks."""
