from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0002_device_games_given"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="source",
            field=models.CharField(
                choices=[
                    ("person", "Person"),
                    ("tablet", "Tablet"),
                    ("player", "Player"),
                    ("policy", "Policy"),
                ],
                default="person",
                max_length=8,
            ),
        ),
    ]
