from typing import Any

from django.db import migrations, models
from django.db.models import deletion


def mark_page_semifinals(apps: Any, schema_editor: Any) -> None:
    apps.get_model("tournaments", "Match").objects.filter(name="Semifinal").update(page=True)


def partner() -> "models.ForeignKey[Any, Any]":
    return models.ForeignKey(
        blank=True, null=True, on_delete=deletion.RESTRICT, related_name="+", to="tournaments.entrant"
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.AddField(model_name="game", name="partner_a", field=partner()),
        migrations.AddField(model_name="game", name="partner_b", field=partner()),
        migrations.AddField(model_name="match", name="page", field=models.BooleanField(default=False)),
        migrations.RunPython(mark_page_semifinals, migrations.RunPython.noop),
        migrations.RemoveField(model_name="match", name="name"),
    ]
