"""Who has entered, as the hall sees it: the public list, the door, badges, and writing to them."""
