"""Progressive doubles: people enter alone, and change partner every game.

`designs` makes a whole timetable, and `changes` keeps it fair as people come and go.
"""
