"""How long the engine takes to pair a Swiss game, and how close the scores that meet are."""

import time
from dataclasses import replace
from random import Random

from seeding.pairing.swiss import SwissEntrant, SwissGame, first_game, next_game

FIELDS = [(16, 5), (33, 6), (128, 7), (256, 8), (401, 9)]


def play(field: dict[int, SwissEntrant], game: SwissGame, random: Random) -> None:
    for first, second in game.pairs:
        points = random.randint(0, 8)
        for one, other, won in ((first, second, points), (second, first, 8 - points)):
            field[one] = replace(
                field[one],
                points=field[one].points + won,
                opponents=field[one].opponents | {other},
                first_shots=(*field[one].first_shots, one == first),
            )
    if game.bye is not None:
        field[game.bye] = replace(field[game.bye], points=field[game.bye].points + 4, had_bye=True)


def main() -> None:
    print(f"{'Entrants':>8} {'Games':>6} {'Slowest game':>13} {'Mean gap':>9} {'Worst first-shot lead':>22}")
    for size, games in FIELDS:
        random, field = Random(size), {number: SwissEntrant(number) for number in range(size)}
        play(field, first_game(list(field)), random)
        seconds, gaps = [], []
        for number in range(2, games + 1):
            ranked = sorted(field.values(), key=lambda each: -each.points)
            start = time.perf_counter()
            game = next_game(ranked, games_after=games - number)
            seconds.append(time.perf_counter() - start)
            gaps += [abs(field[first].points - field[second].points) for first, second in game.pairs]
            play(field, game, random)
        lead = max(abs(each.lead) for each in field.values())
        print(f"{size:>8} {games:>6} {max(seconds):>11.2f} s {sum(gaps) / len(gaps):>9.2f} {lead:>22}")


if __name__ == "__main__":
    main()
