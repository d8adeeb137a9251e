import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('tournaments', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='HistoryImport',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file_name', models.CharField(max_length=200)),
                ('actor', models.CharField(max_length=200)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('organisation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='history_imports', to='tournaments.organisation')),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='ImportedEvent',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=150)),
                ('date', models.DateField()),
                ('division', models.CharField(choices=[('competitive', 'Competitive'), ('recreational', 'Recreational'), ('cues', 'Cues'), ('youth', 'Youth')], max_length=16)),
                ('category', models.CharField(choices=[('singles', 'Singles'), ('doubles', 'Doubles')], max_length=8)),
                ('league', models.BooleanField(default=False)),
                ('field_size', models.PositiveIntegerField(blank=True, null=True)),
                ('event_class', models.CharField(blank=True, max_length=60)),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='events', to='seeding.historyimport')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='ImportedResult',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=120)),
                ('partner', models.CharField(blank=True, max_length=120)),
                ('place', models.PositiveIntegerField(blank=True, null=True)),
                ('pool', models.CharField(blank=True, max_length=100)),
                ('games', models.FloatField(blank=True, null=True)),
                ('points', models.FloatField(blank=True, null=True)),
                ('twenties', models.FloatField(blank=True, null=True)),
                ('past_event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='results', to='seeding.importedevent')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='NameMatch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('past_name', models.CharField(max_length=120)),
                ('same', models.BooleanField()),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='name_matches', to='tournaments.player')),
            ],
            options={
                'verbose_name_plural': 'name matches',
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='SeatDraw',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('method', models.CharField(choices=[('balanced', 'Balanced'), ('wcc', 'WCC pattern'), ('random', 'Random')], max_length=16)),
                ('pattern', models.CharField(choices=[('singles-2026', 'Singles 2026: five tiers, every second seat'), ('singles-2025', 'Singles 2025: four tiers, every third seat'), ('doubles', 'Doubles: four tiers, every second seat')], max_length=16)),
                ('start', models.CharField(choices=[('best', 'Wherever its promises hold best'), ('lowest', 'At the lowest table of each cycle')], max_length=8)),
                ('games', models.PositiveSmallIntegerField()),
                ('clubs_apart', models.BooleanField(default=False)),
                ('apart', models.JSONField(default=list)),
                ('field', models.JSONField(default=list)),
                ('swaps', models.PositiveSmallIntegerField(default=0)),
                ('stage', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='seat_draw', to='tournaments.stage')),
            ],
        ),
        migrations.CreateModel(
            name='SeatRepair',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('absent', models.JSONField(default=list)),
                ('tables_before', models.JSONField()),
                ('games_before', models.PositiveSmallIntegerField()),
                ('seats_before', models.JSONField()),
                ('stage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seat_repairs', to='tournaments.stage')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='StageDraw',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('games', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('gone', models.JSONField(default=list)),
                ('close_ranks', models.BooleanField(default=False)),
                ('qualified', models.JSONField(default=list)),
                ('kept', models.JSONField(default=list)),
                ('stage', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='stage_draw', to='tournaments.stage')),
            ],
        ),
        migrations.CreateModel(
            name='TierCriteria',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('criteria', models.JSONField(blank=True, default=list)),
                ('wildcards_after', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('event', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='tier_criteria', to='tournaments.event')),
            ],
            options={
                'verbose_name_plural': 'tier criteria',
            },
        ),
        migrations.CreateModel(
            name='Timetable',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('pairings', models.JSONField(default=list)),
                ('pool', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='timetable', to='tournaments.pool')),
            ],
        ),
        migrations.CreateModel(
            name='SavedFormat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80, verbose_name='name')),
                ('stages', models.JSONField()),
                ('organisation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='saved_formats', to='tournaments.organisation')),
            ],
            options={
                'ordering': ['name'],
                'constraints': [models.UniqueConstraint(fields=('organisation', 'name'), name='one_format_a_name')],
            },
        ),
    ]
