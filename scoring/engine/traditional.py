"""What the traditional game can give. A 20 is added at once, and the side ahead adds the difference.

A 20 that would finish the game is held: it stays in the hole, and joins the round's count if it survives.
"""

from scoring.engine import rule_messages as say
from scoring.engine.scores import Pair, Round, Score
from tournaments.messages import Message


def room_for_twenties(total: int, target: int) -> int:
    """How many 20s a side with `total` can add at once."""
    return max(0, (target - total - 1) // 20)


def round_fault(played: Round, before: Pair, *, discs: int, target: int) -> Message | None:
    """`before` are the totals as the round began. Its 20s may include held ones, or leave them out."""
    for points in played.points:
        if points % 5 or not 0 <= points <= 20 * discs:
            return say.TRADITIONAL_POINTS(most=20 * discs, points=points)
    level_or_behind, is_held = False, False
    for points, count, total in zip(played.points, played.twenties, before, strict=True):
        room = room_for_twenties(total, target)
        # Where the 20s are not known, as many as the points allow.
        added = min(room, points // 20 if count is None else count)
        if points < 20 * added:
            return say.TRADITIONAL_TWENTIES(count=added, least=20 * added, points=points)
        # Only a held 20 counts for more than 15, and the hole has room for one.
        most = 20 * added + 15 * (discs - added) + 5 * (added == room < discs)
        if points > most:
            return say.TRADITIONAL_TOO_MANY(discs=discs, count=added, most=most, points=points)
        level_or_behind |= points == 20 * added
        is_held |= (points // 20 if count is None else count) > room
    if level_or_behind:
        return None
    return say.TRADITIONAL_HELD() if is_held else say.TRADITIONAL_BOTH_ADD()


def totals_fault(score: Score, *, target: int) -> Message | None:
    if any(points % 5 or points < 0 for points in score.points):
        return say.TRADITIONAL_TOTALS(score=score)
    if min(score.points) >= target:
        return say.TRADITIONAL_BOTH_FINISH(target=target, score=score)
    for points, count in zip(score.points, score.twenties, strict=True):
        # A side that never came within 20 of the target had none held.
        if count and points < 20 * count and room_for_twenties(points, target):
            return say.TRADITIONAL_GAME_TWENTIES(count=count, points=points)
    return None
