"""Finding the two cards of each game, in spite of slips in names and numbers."""

from collections import Counter, defaultdict
from dataclasses import replace

from scoring.cards import messages as say
from scoring.cards.rows import Name, WrittenGame
from tournaments.sheets import SheetError

#: The second card is None where it is missing.
Couple = tuple[WrittenGame, WrittenGame | None]


def pair_cards(cards: list[WrittenGame], faults: list[SheetError]) -> list[Couple]:
    waiting: dict[tuple[int, Name, Name], WrittenGame] = {}
    couples: list[Couple] = []
    for card in cards:
        if first := waiting.pop((card.number, card.opponent, card.player), None):
            couples.append((first, card))
        else:
            waiting[card.number, card.player, card.opponent] = card

    cards_of = Counter(card.player for card in cards)
    naming: dict[Name, list[WrittenGame]] = defaultdict(list)
    for card in waiting.values():
        naming[card.opponent].append(card)
    taken: set[int] = set()
    for card in waiting.values():
        others = [other for other in naming[card.player] if other.record.row not in taken]
        fitting = [each for each in others if _may_pair(card, each, cards_of)]
        if len(fitting) == 1 and card.record.row not in taken:
            taken |= {card.record.row, fitting[0].record.row}
            couples.append(_reconciled(card, fitting[0], cards_of, faults))

    for card in waiting.values():
        if card.record.row not in taken:
            cause = say.ONE_CARD(number=card.number, player=card.player)
            faults.append(card.record.error("opponent", cause))
            couples.append((card, None))
    return sorted(couples, key=lambda couple: (couple[0].number, couple[0].record.row))


def _may_pair(card: WrittenGame, other: WrittenGame, cards_of: Counter[Name]) -> bool:
    if other.player == card.opponent:
        return True
    if card.is_numbered and other.is_numbered:
        return other.number == card.number
    # With no number to go by, only a name that has no other card is taken for a slip.
    return cards_of[card.opponent] == 0 or cards_of[other.player] == 1


def _reconciled(
    card: WrittenGame, other: WrittenGame, cards_of: Counter[Name], faults: list[SheetError]
) -> Couple:
    """`other` names the owner of `card`, and differs from it in the game's number or in one name."""
    if not (card.is_numbered and other.is_numbered):
        other = replace(other, number=card.number)
    if other.number != card.number:
        cause = say.RENUMBERED(number=card.number, row=card.record.row)
        faults.append(other.record.error("stage_game", cause))
        return card, replace(other, number=card.number)
    if cards_of[other.player] == 1 and cards_of[card.opponent] > 0:
        cause = say.PLAYER_RENAMED(name=card.opponent, row=card.record.row)
        faults.append(other.record.error("player", cause))
        return card, replace(other, player=card.opponent)
    cause = say.OPPONENT_RENAMED(name=other.player, row=other.record.row)
    faults.append(card.record.error("opponent", cause))
    return replace(card, opponent=other.player), other
