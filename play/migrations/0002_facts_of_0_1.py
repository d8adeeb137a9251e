from typing import Any

from django.db import migrations

from play.upgrades.from_0_1 import add_facts

_READ = {
    "tournaments.event": ("id", "closed_tables"),
    "tournaments.entrant": ("id", "event", "number", "status", "fixed_table"),
    "tournaments.stage": (),
    "tournaments.pool": (),
    "tournaments.seat": (),
    "tournaments.game": (),
    "scoring.report": ("id", "actor", "kind", "user", "device", "player"),
    "scoring.result": ("game", "finished"),
    "seeding.seatdraw": (),
    "seeding.seatrepair": (),
    "seeding.stagedraw": (),
    "seeding.timetable": (),
}
_REWRITTEN = {"tournaments.stage": ("plan", "declared_final"), "seeding.seatdraw": ("apart", "field")}
_ADDED = ("draw", "departure", "arrival", "tablerule", "stop", "keptbracket", "finish")


def work_out_facts(apps: Any, schema_editor: Any) -> None:
    def rows_of(label: str) -> Any:
        return apps.get_model(label)._base_manager.using(schema_editor.connection.alias)

    tables = {}
    for label, names in _READ.items():
        every = (field.name for field in apps.get_model(label)._meta.concrete_fields)
        tables[label] = list(rows_of(label).order_by("pk").values(*(names or every)))
    add_facts(tables)

    for label, names in _REWRITTEN.items():
        for row in tables[label]:
            rows_of(label).filter(pk=row["id"]).update(**{name: row[name] for name in names})
    reports = rows_of("scoring.report")
    reports.exclude(device=None).update(source="tablet")
    reports.exclude(player=None).update(source="player")
    for row in tables["scoring.report"]:
        if row["source"] == "policy":
            reports.filter(pk=row["id"]).update(source="policy")

    draws: dict[int | None, int | None] = {None: None}
    for name in _ADDED:
        model = apps.get_model("play", name)
        for row in tables.get(f"play.{name}", ()):
            given = row.pop("id")
            if "draw" in row:
                row["draw"] = draws[row["draw"]]
            saved = rows_of(f"play.{name}").create(
                **{model._meta.get_field(key).attname: row[key] for key in row}
            )
            if name == "draw":
                draws[given] = saved.pk


class Migration(migrations.Migration):
    dependencies = [("play", "0001_facts"), ("scoring", "0003_facts")]

    operations = [migrations.RunPython(work_out_facts)]
