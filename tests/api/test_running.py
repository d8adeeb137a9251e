"""Running events through the API. Each answer is also held against the schema."""

import json
from functools import cache

import pytest
import requests
import schemathesis
from rest_framework.renderers import JSONRenderer

from api.services.tokens import make_token
from api.views.index import openapi_document
from tests.api.clients import Client
from tests.builders import build
from tests.builders.rotations import drawn_rotation
from tournaments.models import Player


@cache
def schema():
    return schemathesis.openapi.from_dict(json.loads(JSONRenderer().render(openapi_document())))


class CheckedClient(Client):
    def request(self, **request):
        response = super().request(**request)
        method, path = request["REQUEST_METHOD"], request["PATH_INFO"]
        headers = {name: [value] for name, value in response.items()}
        sent = requests.Request(method, f"http://testserver{path}").prepare()
        seen = schemathesis.Response(response.status_code, headers, response.content, sent, 0, verify=False)
        schema().find_operation_by_path(method, path).validate_response(seen)
        return response


@pytest.fixture
def api(organiser):
    return CheckedClient(HTTP_AUTHORIZATION=f"Token {make_token(organiser, 'Script')}")


def play(api, event, points):
    """Report every pending game. Side A wins, with as many 20s as its number."""
    for game in api.every(f"events/{event.pk}/games/?status=pending"):
        score = {"points": points, "twenties": [game["side_a"]["number"], 0]}
        api.ok("post", f"games/{game['id']}/reports/", {"key": "play", **score})


def stages_of(api, event, *stages):
    api.ok("put", f"events/{event.pk}/format/", {"stages": stages})
    return [f"stages/{each['id']}" for each in api.every(f"events/{event.pk}/stages/")]


def places(seats):
    return {seat["entrant"]["id"]: (seat["table"], seat["moves"]) for seat in seats}


def test_an_event_starts_from_a_preset_and_its_format_can_be_sent_back(api, tournament):
    preset = next(each for each in api.every("presets/") if each["key"] == "wcc-doubles")
    event = api.ok("post", f"tournaments/{tournament.pk}/events/", {"preset": "wcc-doubles"})
    assert (event["name"], event["category"]) == ("Competitive Doubles", "doubles")
    path, stages = f"events/{event['id']}/format/", {"stages": preset["stages"]}
    assert api.ok("get", path) == api.ok("put", path, stages) == stages
    assert "from 1 to 8 stages" in api.put(path, {"stages": []}).json()["detail"]
    api.ok("delete", f"events/{event['id']}/")
    assert api.every(f"events/?tournament={tournament.pk}") == []


def test_a_known_name_means_the_known_player_unless_it_is_marked_new(api, event):
    path, ann = f"events/{event.pk}/entrants/", {"name": "Ann Lee"}
    first = api.ok("post", path, {"player": ann, "paid": True, "prize_groups": ["Women"]})
    assert api.post(path, {"player": ann}).json()["code"] == "refused"
    namesake = api.ok("post", path, {"player": {**ann, "new": True}})
    assert (first["number"], namesake["number"], first["paid"]) == (1, 2, True)
    api.ok("delete", f"entrants/{namesake['id']}/")
    api.ok("post", f"players/{first['player']['id']}/merge/", {"duplicate": namesake["player"]["id"]})
    assert [each["id"] for each in api.every("players/?name=ann")] == [first["player"]["id"]]


def test_another_organisations_players_are_out_of_reach(api, event):
    (theirs,) = build.entrants(build.event(), ["Ann Lee"])
    assert api.every("players/") == []
    assert api.get(f"players/{theirs.player_id}/").status_code == 404
    assert api.post(f"events/{event.pk}/entrants/", {"player": {"id": theirs.player_id}}).status_code == 400


def test_a_list_is_imported_whole_once_or_not_at_all(api, event):
    path = f"events/{event.pk}/entrants/import/"
    assert "high" in api.post(path, {"text": "name,rating\nAnn Lee,1500\nBo Kim,high"}).json()["detail"]
    assert not Player.objects.exists()
    counts = [
        len(api.ok("post", path, {"text": "name,rating\nAnn Lee,1500\nBo Kim,9"})["rows"]) for _ in "12"
    ]
    assert counts == [2, 0]


def test_a_list_is_previewed_and_an_ambiguous_number_is_settled_by_an_option(api, event):
    path, body = f"events/{event.pk}/entrants/import/", {"text": "name;rating\nAnn Lee;1.500\nBo Kim;1.250"}
    assert "Choose the decimal mark" in api.ok("post", f"{path}preview/", body)["rows"][0]["fault"]
    body["decimal"] = "comma"
    preview = api.ok("post", f"{path}preview/", body)
    assert ([row["outcome"] for row in preview["rows"]], Player.objects.count()) == (["new", "new"], 0)
    assert api.post(path, {**body, "fingerprint": "stale"}).status_code == 400
    api.ok("post", path, {**body, "fingerprint": preview["fingerprint"]})
    assert [each.rating for each in event.entrants.all()] == [1500, 1250]


def test_past_results_and_criteria_rank_the_field_until_the_import_is_undone(api, event):
    def ranks():
        return [(each["rank"], each["criterion"]) for each in api.every(f"events/{event.pk}/strengths/")]

    build.entrants(event, ["Ann Lee", "Bo Kim", "Cy Dunn"])
    before, path = ranks(), "past-results/import/"
    about = {"name": "Belleville", "date": "2026-09-20", "event_class": "NCA Tier 1"}
    body = {"text": "Cy Dunn\nAnn Lee\nBo Kim", "event": about}
    assert [each["status"] for each in api.ok("post", f"{path}preview/", body)["events"]] == ["new"]
    assert api.every("past-results/") == []
    first, again = (api.ok("post", path, body) for _ in "12")
    assert (again["id"], again["events"][0]["status"]) == (None, "unchanged")
    assert [each["name"] for each in api.every("past-results/")] == ["Belleville"]
    assert ranks() == [(2, None), (3, None), (1, None)]

    third = {"event_class": "nca tier 1", "best": 3, "worst": 3, "period": "last"}
    stored = api.ok("put", f"events/{event.pk}/tier-criteria/", {"criteria": [third]})
    assert stored["criteria"][0]["event_class"] == "NCA Tier 1"
    assert ranks() == [(3, None), (1, 1), (2, None)]
    api.ok("delete", f"{path}{first['id']}/")
    assert ranks() == before


def test_a_tablet_joins_by_its_link_until_it_is_revoked(api, client, tournament):
    path = f"tournaments/{tournament.pk}/tablets/"
    assert api.post(path, {"name": "East", "first_table": 8, "last_table": 1}).status_code == 400
    tablet = api.ok("post", path, {"name": "East", "first_table": 1, "last_table": 8})
    assert client.post(tablet["link"])["Location"] == f"/score/t/{tournament.pk}/"
    assert api.ok("patch", f"{path}{tablet['id']}/", {"last_table": 4})["last_table"] == 4
    assert api.ok("delete", f"{path}{tablet['id']}/code/")["link"] is None
    assert client.post(tablet["link"])["Location"] == "/score/"
    renewed = api.ok("post", f"{path}{tablet['id']}/code/")
    assert (api.every(path), len(renewed["code"])) == ([renewed], 8)


def test_tables_are_closed_and_fixed_and_a_stage_is_cut_short_and_each_is_undone(api, event, stage, game):
    def games(query):
        return api.every(f"events/{event.pk}/games/?status=pending&{query}")

    before, entry = games(""), f"entrants/{game.side_a_id}/fixed-table/"
    changes = [f"events/{event.pk}/closed-tables/2/", entry, f"stages/{stage.pk}/early-finish/"]
    assert (api.ok("post", changes[0])["closed_tables"], games("table=2")) == ([2], [])
    assert api.ok("post", entry, {"table": 3})["fixed_table"] == 3
    assert {each["table"] for each in games(f"entrant={game.side_a_id}")} == {3}
    assert (api.ok("post", changes[2], {"number": 2})["finished_early"], games("number=3")) == (True, [])
    for path in reversed(changes):
        api.ok("delete", path)
    assert games("") == before


def test_a_published_season_gives_its_table_without_hidden_names(api, event):
    winner, _ = build.entrants(event, ["Ann Lee", "Bo Kim"])
    (pool,) = stages_of(api, event, {"name": "Pool", "kind": "pools"})
    api.ok("post", f"{pool}/advance/")
    (game,) = api.every(f"events/{event.pk}/games/")
    points = [6, 2] if game["side_a"]["id"] == winner.pk else [2, 6]
    api.ok("post", f"games/{game['id']}/reports/", {"key": "one", "points": points})
    api.ok("post", f"events/{event.pk}/finish/")
    api.ok("patch", f"players/{winner.player_id}/", {"hidden": True})
    seasons, day = event.tournament.organisation.seasons, event.tournament.date
    seasons.create(name="Draft", starts=day, ends=day)
    seasons.create(name="Summer", starts=day, ends=day, published=True)
    (season,) = api.every("seasons/")
    rows = api.ok("get", f"seasons/{season['id']}/standings/")["standings"]
    assert [(row["name"], row["total"]) for row in rows] == [("Name withheld", 20), ("Bo Kim", 16)]


def test_closing_check_in_marks_those_who_did_not_come(api, event):
    here, away = build.entrants(event, 2)
    api.ok("patch", f"events/{event.pk}/", {"door_check_in": True})
    api.ok("post", f"events/{event.pk}/attendance/", {"entrants": [here.pk], "attendance": "checked_in"})
    assert api.ok("post", f"events/{event.pk}/attendance/close/") == {"no_shows": 1}
    assert [each["id"] for each in api.every(f"events/{event.pk}/entrants/?attendance=absent")] == [away.pk]


def test_swapped_and_pinned_seats_outlast_another_draw_and_a_draw_can_be_taken_back(api, event):
    path = f"stages/{drawn_rotation(event, 8).pk}/draw/"
    before = places(api.ok("get", path)["seats"])
    one, other, *_ = before
    api.ok("post", f"{path}swap/", {"entrants": [one, other]})
    api.ok("post", f"{path}pin/", {"entrants": [one]})
    assert places(api.ok("post", path, {"method": "wcc", "seed": 2})["seats"])[one] == before[other]
    assert api.ok("post", f"{path}publish/")["status"] == "published"
    game = api.every(f"events/{event.pk}/games/?entrant={one}&number=1")[0]
    assert game["table"] == before[other][0]
    assert api.ok("delete", f"{path}publish/")["status"] == "drawn"
    assert api.post(f"games/{game['id']}/reports/", {"key": "late", "points": [4, 4]}).status_code == 410
    api.ok("delete", path)
    assert "not been drawn" in api.get(path).json()["detail"]


def test_no_shows_are_previewed_applied_and_undone(api, event, stage):
    before = places(api.every(f"stages/{stage.pk}/seats/"))
    absent, last = min(before, key=before.get), max(before, key=before.get)
    api.ok("post", f"events/{event.pk}/attendance/", {"entrants": [absent], "attendance": "absent"})
    path = f"stages/{stage.pk}/no-shows/"
    plan = api.ok("post", f"{path}preview/")
    assert ([move["entrant"]["id"] for move in plan["moves"]], plan["closed_tables"]) == ([last], [5])
    assert api.post(path, {"fingerprint": "stale"}).status_code == 400
    assert api.ok("post", path, {"fingerprint": plan["fingerprint"]}) == plan
    assert places(api.every(f"stages/{stage.pk}/seats/"))[last] == before[absent]
    play(api, event, [6, 2])
    at_stake = api.ok("get", path)["scores_at_stake"]
    undone = api.ok("delete", path)
    assert places(undone["seats"]) == before
    assert (
        undone["scores_set_aside"]
        == at_stake
        == 12 - len(api.every(f"events/{event.pk}/games/?status=final"))
    )
    assert at_stake > 0


def test_people_leave_come_back_arrive_late_and_are_substituted(api, event, stage, game):
    def games(entrant):
        return len(api.every(f"events/{event.pk}/games/?entrant={entrant}&status=pending"))

    entry, before = f"entrants/{game.side_a_id}/", games(game.side_a_id)
    assert (api.ok("post", f"{entry}withdrawal/")["status"], games(game.side_a_id)) == ("withdrawn", 0)
    assert (api.ok("delete", f"{entry}withdrawal/")["status"], games(game.side_a_id)) == ("confirmed", before)
    change = {"leaving": {"id": game.side_a.player_id}, "joining": {"name": "Bo Kim"}}
    assert api.ok("post", f"{entry}substitution/", change)["name"] == "Bo Kim"
    late = api.ok("post", f"events/{event.pk}/entrants/", {"player": {"name": "Cy Dunn"}})["id"]
    api.ok("post", f"entrants/{late}/late-entry/")
    assert games(late) == 3
    api.ok("delete", f"entrants/{late}/late-entry/")
    assert games(late) == 0


def test_a_dispute_is_ruled_on_then_cleared_then_forfeited(api, game):
    path = f"games/{game.pk}/"
    api.ok("post", f"{path}reports/", {"key": "one", "points": [6, 2]})
    second = api.post(f"{path}reports/", {"key": "two", "points": [2, 6]}).json()["report"]["id"]
    ruled = api.ok("post", f"{path}ruling/", {"uphold": second})
    assert (ruled["status"], ruled["points"]) == ("final", [2, 6])
    assert api.ok("post", f"{path}clearing/", {"reason": "Wrong table"})["status"] == "pending"
    forfeited = api.ok("post", f"{path}forfeit/", {"by": [game.side_b_id]})
    assert (forfeited["forfeit"], forfeited["winner"]) == (True, game.side_a_id)
    assert len(api.every(f"{path}reports/")) == 5


def test_people_and_games_are_moved_by_hand(api, event):
    ids = [each.pk for each in build.entrants(event, 6)]
    (stage,) = stages_of(api, event, {"name": "Pools", "kind": "pools", "pools": 2})
    for pk, pool in zip(ids, "AAABBB", strict=True):
        api.ok("patch", f"entrants/{pk}/", {"pool": pool})
    assert "number 99" in api.post(f"{stage}/advance/", {"apart": [[1, 99]]}).text
    api.ok("post", f"{stage}/advance/")

    def pool_a(draw):
        return {seat["entrant"]["number"] for seat in draw["seats"] if seat["pool_name"] == "A"}

    draw = api.ok("post", f"{stage}/draw/swap/", {"entrants": ids[2:4]})
    assert pool_a(draw) == {1, 2, 4}
    move = {"entrant": ids[5], "pool": draw["seats"][0]["pool"]}
    assert pool_a(api.ok("post", f"{stage}/draw/move/", move)) == {1, 2, 4, 6}
    assert pool_a(api.ok("delete", f"{stage}/draw/swap/")) == {1, 2, 4}
    game = api.every(f"events/{event.pk}/games/?status=pending")[0]
    assert api.ok("post", f"games/{game['id']}/table/", {"table": 4})["table"] == 4
    assert api.ok("delete", f"games/{game['id']}/table/")["table"] == game["table"]


def test_swiss_is_paired_game_by_game_and_a_retry_pairs_nothing(api, event):
    build.entrants(event, 6)
    (swiss,) = stages_of(api, event, {"name": "Swiss", "kind": "swiss", "games": 2})
    assert [api.post(f"{swiss}/advance/").status_code for _ in "12"] == [201, 200]
    assert "still missing" in api.post(f"{swiss}/pairings/").json()["detail"]
    play(api, event, [6, 2])
    assert [api.post(f"{swiss}/pairings/", {"number": 2}).status_code for _ in "12"] == [201, 400]
    assert len(api.every(f"events/{event.pk}/games/?number=2")) == 3
    api.ok("delete", f"{swiss}/pairings/2/")
    assert api.every(f"events/{event.pk}/games/?number=2") == []


@pytest.fixture
def level(api, event):
    """A pool of three, with a final to come, in which every game was drawn."""
    build.entrants(event, 3)
    final = {"name": "Final", "kind": "knockout", "intake": {"take": "overall", "count": 2}}
    pool, final = stages_of(api, event, {"name": "Pool", "kind": "pools"}, final)
    api.ok("post", f"{pool}/advance/")
    for game in api.ok("post", f"{final}/advance/preview/")["deciding"]:
        api.ok("post", f"games/{game}/reports/", {"key": "one", "points": [4, 4], "twenties": [0, 0]})
    return pool, final


def shoot_out(api, pool, entrants):
    order = [{"entrant": each["id"], "place": place} for place, each in enumerate(entrants, 1)]
    return api.ok("post", f"{pool}/shootouts/", {"places": order})


def test_a_tie_at_the_cut_waits_for_a_shootout_and_the_final_decides_the_placings(api, event, level):
    pool, final = level
    (tie,) = api.ok("post", f"{final}/advance/preview/")["ties"]
    api.ok("delete", f"{pool}/shootouts/{shoot_out(api, pool, tie[::-1])['id']}/")
    assert "shootout" in api.post(f"{final}/advance/").json()["detail"]
    shoot_out(api, pool, tie)
    preview = api.ok("post", f"{final}/advance/preview/")
    assert [each["entrant"] for each in preview["reserves"]] == tie[2:]
    api.ok("post", f"{final}/advance/", {name: preview[name] for name in ("seed", "fingerprint")})

    (game,) = api.ok("post", f"events/{event.pk}/finish/preview/")["unsettled"]
    assert api.ok("post", f"games/{game}/hammer/", {"hammer": "a"})["first_shot"] == "b"
    api.ok("post", f"games/{game}/reports/", {"key": "one", "points": [2, 10]})
    (match,) = api.every(f"{final}/brackets/")[0]["matches"]
    assert (match["winner"], match["games"]) == (tie[1], [game])
    api.ok("post", f"events/{event.pk}/finish/")
    results = api.ok("get", f"events/{event.pk}/placings/")
    assert results["final"]
    assert [each["entrant"] for each in results["placings"]] == [tie[n]["id"] for n in (1, 0, 2)]
    api.ok("delete", f"events/{event.pk}/finish/")
    assert api.ok("delete", f"{final}/advance/")["status"] == "planned"


def test_a_qualifier_who_goes_home_after_the_draw_is_replaced(api, level):
    pool, final = level
    (tie,) = api.ok("post", f"{final}/advance/preview/")["ties"]
    shoot_out(api, pool, tie)
    api.ok("post", f"{final}/advance/")
    gone = {"entrant": tie[0]["id"]}
    api.ok("post", f"{final}/replacements/", gone)
    assert {seat["entrant"]["id"] for seat in api.every(f"{final}/seats/")} == {tie[1]["id"], tie[2]["id"]}


def test_a_stand_in_takes_the_byes_until_that_is_undone(api, event, stage):
    stand_in = api.ok("post", f"events/{event.pk}/stand-ins/", {"name": "Val Unteer"})
    assert (stand_in["name"], api.every(f"events/{event.pk}/games/?status=bye")) == ("Val Unteer", [])
    api.ok("delete", f"entrants/{stand_in['id']}/late-entry/")
    assert len(api.every(f"events/{event.pk}/games/?status=bye")) == 3


def test_a_correction_after_advancing_waits_for_the_organisers_decision(api, event, level):
    pool, final = level
    (tie,) = api.ok("post", f"{final}/advance/preview/")["ties"]
    shoot_out(api, pool, tie)
    api.ok("post", f"{final}/advance/")
    game = api.every(f"events/{event.pk}/games/?entrant={tie[2]['id']}&status=final")[0]
    points = [8, 0] if game["side_a"] == tie[2] else [0, 8]
    correction = {"key": "two", "points": points, "replaces": game["report"], "reason": "Misread"}
    (waiting,) = api.ok("post", f"games/{game['id']}/reports/", correction)["game"]["corrections"]
    assert api.ok("get", f"stages/{waiting['stage']}/corrections/") == waiting
    effect = waiting["draw"]
    assert [joining for _, joining in effect["swaps"]] == [tie[2]]
    api.ok("post", f"{final}/corrections/", {"remedy": "swap", "fingerprint": effect["fingerprint"]})
    assert tie[2] in [seat["entrant"] for seat in api.every(f"{final}/seats/")]
    assert api.ok("post", f"games/{game['id']}/reports/", correction)["game"]["corrections"] == []


def test_a_preview_points_out_a_likely_duplicate(api, event):
    build.entrants(event, ["Jonathan Conrad"])
    preview = api.ok("post", f"events/{event.pk}/entrants/import/preview/", {"text": "Jonathon Conrad"})
    assert [row["lookalike"] for row in preview["rows"]] == ["Jonathan Conrad"]


@pytest.mark.parametrize(("body", "kept"), [(None, 3), ({"keep_scores": False}, 0)])
@pytest.mark.parametrize(("kind", "route"), [("rotation", "draw/publish"), ("pools", "advance")])
def test_the_scores_of_an_undone_draw_count_again_unless_told_not_to(api, event, kind, route, body, kept):
    build.entrants(event, 6)
    (stage,) = stages_of(api, event, {"name": "First", "kind": kind, "games": 1})
    if kind == "rotation":
        api.ok("post", f"{stage}/draw/")
    api.ok("post", f"{stage}/{route}/")
    play(api, event, [6, 2])
    api.ok("delete", f"{stage}/{route}/")
    api.ok("post", f"{stage}/{route}/", body)
    assert len(api.every(f"events/{event.pk}/games/?status=final")) == kept
