import django.db.models.deletion
import django.utils.timezone
import scoring.models.links
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('tournaments', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='PrivateLink',
            fields=[
                ('entrant', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='private_link', serialize=False, to='tournaments.entrant')),
                ('token', models.CharField(blank=True, db_index=True, default=scoring.models.links.new_token, editable=False, max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name='WrongCode',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('address', models.CharField(max_length=64)),
                ('browser', models.CharField(max_length=64)),
                ('at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Device',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60, verbose_name='name')),
                ('code', models.CharField(blank=True, editable=False, max_length=16)),
                ('token', models.CharField(blank=True, db_index=True, editable=False, max_length=64)),
                ('first_table', models.PositiveSmallIntegerField(verbose_name='first table')),
                ('last_table', models.PositiveSmallIntegerField(verbose_name='last table')),
                ('may_correct', models.BooleanField(default=False, verbose_name='may correct results')),
                ('last_contact', models.DateTimeField(blank=True, editable=False, null=True)),
                ('unsent', models.PositiveIntegerField(default=0, editable=False)),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='devices', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['first_table', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Report',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=200)),
                ('kind', models.CharField(choices=[('entry', 'Entered'), ('correction', 'Corrected'), ('forfeit', 'Forfeit'), ('ruling', 'Ruled'), ('clearing', 'Cleared')], default='entry', max_length=12)),
                ('outcome', models.CharField(choices=[('accepted', 'Accepted'), ('agreed', 'Agreed with the result'), ('disputed', 'Disputed the result'), ('waiting', 'Waited for the opponent')], max_length=12)),
                ('data', models.JSONField(blank=True, null=True)),
                ('reason', models.TextField(blank=True)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('actor', models.CharField(max_length=200)),
                ('card', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournaments.entrant')),
                ('device', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='reports', to='scoring.device')),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reports', to='tournaments.game')),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournaments.entrant')),
                ('replaces', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='scoring.report')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Dispute',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='disputes', to='tournaments.game')),
                ('report', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='dispute', to='scoring.report')),
                ('settled_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='settled', to='scoring.report')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Result',
            fields=[
                ('game', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='result', serialize=False, to='tournaments.game')),
                ('data', models.JSONField()),
                ('finished', models.BooleanField()),
                ('points_a', models.PositiveSmallIntegerField()),
                ('points_b', models.PositiveSmallIntegerField()),
                ('twenties_a', models.PositiveSmallIntegerField()),
                ('twenties_b', models.PositiveSmallIntegerField()),
                ('report', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='scoring.report')),
            ],
        ),
        migrations.CreateModel(
            name='Shootout',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('coin_toss', models.BooleanField(default=False)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('stage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='shootouts', to='tournaments.stage')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='ShootoutPlace',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('place', models.PositiveSmallIntegerField()),
                ('entrant', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tournaments.entrant')),
                ('shootout', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='places', to='scoring.shootout')),
            ],
            options={
                'ordering': ['shootout_id', 'place', 'id'],
            },
        ),
        migrations.AddConstraint(
            model_name='device',
            constraint=models.UniqueConstraint(condition=models.Q(('code', ''), _negated=True), fields=('code',), name='one_device_a_code'),
        ),
        migrations.AddConstraint(
            model_name='device',
            constraint=models.CheckConstraint(condition=models.Q(('first_table__gte', 1), ('last_table__gte', models.F('first_table'))), name='device_tables_in_order', violation_error_message='Tables start at 1, and the last cannot come before the first.'),
        ),
        migrations.AddConstraint(
            model_name='report',
            constraint=models.UniqueConstraint(fields=('game', 'key'), name='one_report_a_key'),
        ),
        migrations.AddConstraint(
            model_name='shootoutplace',
            constraint=models.UniqueConstraint(fields=('shootout', 'entrant'), name='one_place_a_shootout'),
        ),
    ]
