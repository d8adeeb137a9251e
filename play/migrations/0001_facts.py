import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("seeding", "0002_facts"),
        ("tournaments", "0007_facts"),
    ]

    operations = [
        migrations.CreateModel(
            name="Departure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revoked", models.BooleanField(default=False)),
                ("disqualified", models.BooleanField(default=False)),
                ("stage_position", models.PositiveSmallIntegerField(default=0)),
                ("after_game", models.PositiveSmallIntegerField(default=0)),
                ("played", models.JSONField(blank=True, default=list)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="departures",
                        to="tournaments.entrant",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Draw",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revoked", models.BooleanField(default=False)),
                ("attempt", models.PositiveSmallIntegerField(default=1)),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("drawn", "Drawn"),
                            ("reseated", "Reseated"),
                            ("paired", "Paired"),
                            ("replaced", "Replaced"),
                            ("moved_up", "Moved Up"),
                            ("corrected", "Corrected"),
                            ("adjusted", "Adjusted"),
                            ("taken_back", "Taken Back"),
                        ],
                        default="drawn",
                        max_length=12,
                    ),
                ),
                ("seed", models.PositiveBigIntegerField(blank=True, null=True)),
                ("games", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("pools", models.JSONField(blank=True, default=list)),
                ("gone", models.JSONField(blank=True, default=list)),
                ("close_ranks", models.BooleanField(default=False)),
                ("qualified", models.JSONField(blank=True, default=list)),
                (
                    "heir",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "leaver",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "seat_draw",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="seeding.seatdraw",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="draws",
                        to="tournaments.stage",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Arrival",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revoked", models.BooleanField(default=False)),
                ("pool_position", models.PositiveSmallIntegerField(default=1)),
                ("from_game", models.PositiveSmallIntegerField(default=1)),
                ("afresh", models.BooleanField(default=False)),
                ("table", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "moves",
                    models.CharField(blank=True, choices=[("up", "up"), ("down", "down")], max_length=4),
                ),
                ("rating", models.FloatField(blank=True, null=True)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="arrivals",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "draw",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="arrivals", to="play.draw"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Finish",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revoked", models.BooleanField(default=False)),
                ("waived", models.JSONField(blank=True, default=list)),
                (
                    "draw",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="finishes", to="play.draw"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="KeptBracket",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revoked", models.BooleanField(default=False)),
                ("fingerprint", models.CharField(max_length=64)),
                (
                    "draw",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="kept_brackets",
                        to="play.draw",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Stop",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revoked", models.BooleanField(default=False)),
                ("after_game", models.PositiveSmallIntegerField()),
                (
                    "draw",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="stops", to="play.draw"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="TableRule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revoked", models.BooleanField(default=False)),
                ("table", models.PositiveSmallIntegerField()),
                ("from_game", models.PositiveSmallIntegerField(default=1)),
                (
                    "draw",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="play.draw",
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="table_rules",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="table_rules",
                        to="tournaments.event",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
    ]
