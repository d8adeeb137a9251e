"""What is on now and how things stand, for phones, screens, paper, the overview and the API alike."""
