"""Random edits in a sheet and at the desk, judged by a model that knows who everyone really is."""

import csv
import io
from dataclasses import dataclass, field
from random import Random

import pytest

from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.lists import load_all, plan_all
from tests.everywhere.world import THOROUGH
from tournaments.entries.services.entrants import delete_entrant, edit_entrant, pair, register
from tournaments.entries.services.players import edit_player
from tournaments.models import Entrant, Player

FIRST = [("Robert", "Bob"), ("Margaret", "Peggy"), ("William", "Bill"), ("Susan", "Sue")]
LAST = ["Arden", "Quill", "Okoro", "Lindqvist", "Vance"]


@dataclass(eq=False)
class Someone:
    """What should be true of a person in Twenties. `row` is what the sheet says of them."""

    row: dict
    name: str
    singles: str
    paid: bool = False
    rating: int = 0
    plays_doubles: bool = False
    partner: "Someone | None" = None
    paired_at_desk: bool = False
    deleted: bool = False
    player: int | None = None
    #: What was changed since the last import, and where.
    touched: set = field(default_factory=set)


class Club:
    def __init__(self, tournament, seed):
        self.rng, self.tournament = Random(seed), tournament
        self.events = {
            "Competitive": build.event(tournament, name="Competitive"),
            "Rec": build.event(tournament, name="Rec", division="recreational"),
        }
        self.doubles = build.event(tournament, name="Doubles", category="doubles", time_slot="Morning")
        self.people, self.rows = [], []

    def sign_up(self):
        """Namesakes are common here, and a family shares its email address."""
        rng, number = self.rng, len(self.people)
        name = f"{rng.choice(FIRST)[0]} {rng.choice(LAST)}"
        email = f"p{number}@example.org"
        if self.people and rng.random() < 0.3:
            shared = rng.choice(self.people).row["Email"]
            family = [each.row["born"].split()[0] for each in self.people if each.row["Email"] == shared]
            email = email if name.split()[0] in family else shared
        singles, doubles = rng.choice(list(self.events)), rng.random() < 0.6
        row = {"born": name, "Name": name, "Email": email, "singles": singles, "doubles": doubles}
        row |= {"Paid": "no", "Rating": 1000 + number, "Partner": "", "Partner email": ""}
        self.people.append(Someone(row, name, singles, rating=row["Rating"], plays_doubles=doubles))
        self.rows.append(row)

    def anyone(self, change, condition=lambda each: True):
        """Someone already imported, in whom `change` is not made twice between imports."""
        free = [
            each for each in self.people if each.player and change not in each.touched and condition(each)
        ]
        if free:
            (chosen := self.rng.choice(free)).touched.add(change)
            return chosen
        return None

    def singles_entry(self, someone):
        return self.events[someone.singles].entrants.get(player=someone.player, status="confirmed")

    def can_change_singles(self, someone):
        return not someone.deleted and "event" not in someone.touched

    def send_the_form_again(self):
        self.rows.append(self.rng.choice(self.people).row)

    def sort_the_sheet(self):
        self.rng.shuffle(self.rows)

    def respell_in_the_sheet(self):
        def is_plain(each):
            return each.name == each.row["Name"] and not each.partner and not each.deleted

        if each := self.anyone("name", is_plain):
            first, last = each.name.split()
            other = next(short if first == long else long for long, short in FIRST if first in (long, short))
            each.name = each.row["Name"] = f"{other} {last}"

    def respell_at_the_desk(self):
        if each := self.anyone("name"):
            each.name = f"{each.name.split()[0]} {each.row['born'].split()[1]}-{self.rng.choice(LAST)}"
            edit_player(Player.objects.get(pk=each.player), ACTOR, name=each.name)

    def pay_in_the_sheet(self):
        if each := self.anyone("paid", lambda each: each.row["Paid"] == "no" and not each.deleted):
            each.paid, each.row["Paid"] = True, "yes"

    def pay_at_the_desk(self):
        if each := self.anyone("paid", self.can_change_singles):
            each.paid = True
            edit_entrant(self.singles_entry(each), ACTOR, paid=True)

    def rate_at_the_desk(self):
        if each := self.anyone("rating", self.can_change_singles):
            each.rating = self.rng.randrange(2000, 3000)
            each.touched.add("event")
            edit_entrant(self.singles_entry(each), ACTOR, rating=each.rating)

    def change_division_in_the_sheet(self):
        if each := self.anyone("event", lambda each: not each.deleted and each.rating < 2000):
            each.singles = each.row["singles"] = next(name for name in self.events if name != each.singles)

    def delete_at_the_desk(self):
        if each := self.anyone("event", lambda each: not each.deleted and not each.touched):
            delete_entrant(self.singles_entry(each), ACTOR)
            each.deleted = True

    def two_alone(self):
        def is_alone(each):
            return each.plays_doubles and not each.partner and "name" not in each.touched

        two = [self.anyone("partner", is_alone) for _each in range(2)]
        if all(two):
            two[0].partner, two[1].partner = two[::-1]
            return two
        return None

    def pair_in_the_sheet(self):
        if two := self.two_alone():
            for each in two[: self.rng.randint(1, 2)]:
                each.row |= {"Partner": each.partner.row["Name"], "Partner email": each.partner.row["Email"]}

    def pair_at_the_desk(self):
        if two := self.two_alone():
            pair(*(self.doubles.entrants.get(player=each.player, status="confirmed") for each in two), ACTOR)
            two[0].paired_at_desk = two[1].paired_at_desk = True

    def part_in_the_sheet(self):
        if one := self.anyone("partner", lambda each: each.partner and not each.paired_at_desk):
            for each in (one.partner, one):
                each.row |= {"Partner": "", "Partner email": ""}
                each.partner = None
                each.touched.add("partner")

    def enter_at_the_desk_before_the_form_comes(self):
        self.sign_up()
        new = self.people[-1]
        register(self.events[new.singles], ACTOR, Player(name=new.name, email=new.row["Email"]))

    def text(self):
        sheet = io.StringIO()
        columns = ["Name", "Email", "Events", "Partner", "Partner email", "Paid", "Rating"]
        writer = csv.DictWriter(sheet, columns, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(row | {"Events": row["singles"] + ", Doubles" * row["doubles"]} for row in self.rows)
        return sheet.getvalue()

    def check(self):
        players = list(Player.objects.all())
        assert sorted((each.name, each.email) for each in players) == sorted(
            (each.name, each.row["Email"]) for each in self.people
        )
        ids = {(each.name, each.email): each.pk for each in players}
        for each in self.people:
            found = ids[each.name, each.row["Email"]]
            assert each.player in (None, found)
            each.player, each.touched = found, set()
        singles, teams = [], []
        for entrant in Entrant.objects.filter(status="confirmed").select_related("event"):
            if entrant.event == self.doubles:
                teams.append(sorted(each.pk for each in entrant.players))
            else:
                singles.append((entrant.player_id, entrant.event.name, entrant.paid, entrant.rating))
        playing = [each for each in self.people if not each.deleted]
        assert sorted(singles) == sorted(
            (each.player, each.singles, each.paid, each.rating) for each in playing
        )
        pairs = {frozenset({e.player, (e.partner or e).player}) for e in self.people if e.plays_doubles}
        assert sorted(teams) == sorted(map(sorted, pairs))


EDITS = [
    Club.sign_up,
    Club.send_the_form_again,
    Club.sort_the_sheet,
    Club.respell_in_the_sheet,
    Club.respell_at_the_desk,
    Club.pay_in_the_sheet,
    Club.pay_at_the_desk,
    Club.rate_at_the_desk,
    Club.change_division_in_the_sheet,
    Club.delete_at_the_desk,
    Club.pair_in_the_sheet,
    Club.pair_at_the_desk,
    Club.part_in_the_sheet,
    Club.enter_at_the_desk_before_the_form_comes,
]


@pytest.mark.parametrize("seed", range(60 if THOROUGH else 6))
def test_edits_in_the_sheet_and_at_the_desk_never_double_or_lose_anyone(tournament, seed):
    club = Club(tournament, seed)
    for _each in range(8):
        club.sign_up()
    for _round in range(7):
        load_all(tournament, club.text())
        club.check()
        assert plan_all(tournament, club.text()).changes == []
        for edit in club.rng.choices(EDITS, k=6):
            edit(club)
