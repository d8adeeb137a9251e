"""Between the database and `play.layout`: reading the facts, changing them, and storing what follows."""
