"""The day itself: overviews, the control desk, public pages, screens, paper and rehearsal."""
