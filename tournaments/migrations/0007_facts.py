from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_club_records"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="played_as",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="void",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="stage",
            name="declared_final",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="stage",
            name="locked_through",
            field=models.PositiveSmallIntegerField(default=0),
        ),
    ]
