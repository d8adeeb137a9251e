import json
from typing import Any

from django.core.management.base import CommandParser

from play.placings.results import placings
from play.rehearsal.practice import matches_played, simulate
from seeding.formats.engine.presets import PRESETS
from seeding.rotation.services.seating import new_seed
from tournaments.management.base import DataCommand
from tournaments.services.transactions import Actor


class Command(DataCommand):
    help = "Create a practice event with invented players, and play it to the end."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--format", required=True, choices=PRESETS, help="the preset to play")
        parser.add_argument("--entrants", required=True, type=int, metavar="N")
        parser.add_argument("--no-shows", type=int, default=0, metavar="N", help="how many fail to appear")
        parser.add_argument("--seed", type=int, metavar="N", help="the same seed plays the same event")
        parser.add_argument("--json", action="store_true", help="print JSON instead of a table")

    def handle(self, *arguments: Any, **options: Any) -> None:
        seed = new_seed() if options["seed"] is None else options["seed"]
        event = simulate(
            options["format"],
            options["entrants"],
            Actor("Rehearsal"),
            no_shows=options["no_shows"],
            seed=seed,
        )
        stages = [{"name": stage.name, "matches": matches_played(stage)} for stage in event.stages.all()]
        places = [
            {"place": each.place, "name": each.entrant.name, "number": each.entrant.number}
            for each in placings(event)
        ]
        if options["json"]:
            self.stdout.write(json.dumps({"seed": seed, "stages": stages, "placings": places}))
            return
        self.stdout.write(f"{event.tournament}, seed {seed}\n\n{'Stage':<24}Matches")
        for stage in stages:
            self.stdout.write("{name:<24}{matches:>7}".format(**stage))
        self.stdout.write("\nPlace  Entrant")
        for place in places:
            self.stdout.write("{place:>5}  {name} (#{number})".format(**place))
