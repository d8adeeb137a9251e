"""What each criterion is called, and what it measures."""

from tournaments.messages import MessageType

POINTS = MessageType("criterion.points", "points")
ABOUT_POINTS = MessageType(
    "criterion.about_points", "Total points, compared per game if the games played differ."
)
TWENTIES = MessageType("criterion.twenties", "20s")
ABOUT_TWENTIES = MessageType(
    "criterion.about_twenties", "Total 20s, compared per game if the games played differ."
)
HEAD_TO_HEAD = MessageType("criterion.head_to_head", "head-to-head points")
ABOUT_HEAD_TO_HEAD = MessageType(
    "criterion.about_head_to_head",
    "Points in the games among those who are level, if they have all met equally often.",
)
HEAD_TO_HEAD_TWENTIES = MessageType("criterion.head_to_head_twenties", "head-to-head 20s")
ABOUT_HEAD_TO_HEAD_TWENTIES = MessageType(
    "criterion.about_head_to_head_twenties",
    "20s in the games among those who are level, if they have all met equally often.",
)
MATCH_POINTS = MessageType("criterion.match_points", "match points")
ABOUT_MATCH_POINTS = MessageType(
    "criterion.about_match_points",
    "2 for a win and 1 for a draw, compared per game if the games played differ.",
)
WINS = MessageType("criterion.wins", "games won")
ABOUT_WINS = MessageType("criterion.about_wins", "The number of games won.")
OPPONENTS_POINTS = MessageType("criterion.opponents_points", "opponents’ points")
ABOUT_OPPONENTS_POINTS = MessageType(
    "criterion.about_opponents_points", "The sum of the points of everyone they played (Buchholz)."
)
SHOOTOUT = MessageType("criterion.shootout", "shootout")
ABOUT_SHOOTOUT = MessageType(
    "criterion.about_shootout",
    "12 open shots at the hole each, repeated until decided. A coin toss may be recorded instead.",
)
NOT_ALL_MET = MessageType(
    "criterion.not_all_met", "Head-to-head does not apply, as they have not all met equally often."
)
UNKNOWN = MessageType("criterion.unknown", "There is no criterion “%(key)s”. Choose from: %(known)s.")
