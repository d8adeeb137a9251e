import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('tournaments', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Timetable',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('pairings', models.JSONField(default=list)),
                ('pool', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='timetable', to='tournaments.pool')),
            ],
        ),
    ]
