"""Who sits where: ratings, formats, kinds of stage and the rotation's draw."""
