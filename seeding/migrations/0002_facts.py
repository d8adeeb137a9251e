import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("seeding", "0001_initial"),
        ("tournaments", "0007_facts"),
    ]

    operations = [
        migrations.CreateModel(
            name="EventRecord",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="record",
                        serialize=False,
                        to="tournaments.event",
                    ),
                ),
                ("results", models.JSONField(default=list)),
            ],
        ),
    ]
