"""What is wrong with a file of cards. A text about a cell follows that cell’s value."""

from tournaments.messages import MessageType

NO_TWENTIES = MessageType(
    "cards.no_twenties", "has no figures in game %(number)s against %(opponent)s for 20s."
)
ONLY_TWENTIES = MessageType(
    "cards.only_twenties",
    "has no figures in game %(number)s against %(opponent)s for points, so these 20s were left out.",
)
NO_FIGURES = MessageType("cards.no_figures", "no column is headed “Total” or “Round1”.")
NOBODY = MessageType("cards.nobody", "the row names nobody, and was left out.")
NO_ROW_KIND = MessageType("cards.no_row_kind", "needs to be “Pts” or “20s”.")
ROW_KINDS = MessageType("cards.row_kinds", "“Pts” or “20s”")
NUMBERED = MessageType(
    "cards.numbered",
    "%(count)d row has no game number. It was worked out from who met whom.",
    plural="%(count)d rows have no game number. Those were worked out from who met whom.",
)
WHICH_EVENT = MessageType("cards.which_event", "“%(wanted)s” must fit just one of its events: %(names)s.")
OWN_OPPONENT = MessageType("cards.own_opponent", "cannot be their own opponent.")
BYE = MessageType("cards.bye", "was left out, since a bye is no game.")
NO_POINTS = MessageType("cards.no_points", "the row has no points, and was left out.")
NO_NAME = MessageType("cards.no_name", "the name is missing.")
WRONG_TOTAL = MessageType("cards.wrong_total", "is not the sum of the rounds. Their sum, %(total)s, counts.")
CONTRADICTED = MessageType(
    "cards.contradicted", "has other figures for game %(number)s in row %(row)s. Keep one of the two."
)
REPEATED = MessageType("cards.repeated", "repeats row %(row)s, which counts once.")

ONE_CARD = MessageType(
    "cards.one_card", "has no card for game %(number)s against %(player)s. This card alone was used."
)
RENUMBERED = MessageType(
    "cards.renumbered", "is game %(number)s on the opponent’s card in row %(row)s, and was read so."
)
PLAYER_RENAMED = MessageType(
    "cards.player_renamed", "was read as %(name)s, as on the opponent’s card in row %(row)s."
)
OPPONENT_RENAMED = MessageType(
    "cards.opponent_renamed", "was read as %(name)s, whose card for this game is in row %(row)s."
)

NO_GAMES = MessageType("cards.no_games", "no row gives the points of a game.")
ROUND_TOO_HIGH = MessageType("cards.round_too_high", "is more than a round’s 2 points.")
TOTAL_TOO_HIGH = MessageType("cards.total_too_high", "is more than the game’s %(points)s points.")
TOO_MANY_TWENTIES = MessageType(
    "cards.too_many_twenties",
    "is more 20s than a side with %(discs)s discs can sink. It was counted as written.",
)
