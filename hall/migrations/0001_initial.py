import django.core.validators
import django.db.models.deletion
import hall.models.seasons
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('tournaments', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Clock',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('minutes', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('ends_at', models.DateTimeField(blank=True, null=True)),
                ('paused_with', models.DurationField(blank=True, null=True)),
                ('event', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='clock', to='tournaments.event')),
            ],
        ),
        migrations.CreateModel(
            name='Screen',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60, verbose_name='name')),
                ('panels', models.JSONField(blank=True, default=list, verbose_name='what it shows')),
                ('seconds', models.PositiveSmallIntegerField(default=10, validators=[django.core.validators.MinValueValidator(3), django.core.validators.MaxValueValidator(120)], verbose_name='seconds for each page')),
                ('event', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournaments.event', verbose_name='event')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='screens', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='PrintedCard',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=40)),
                ('fingerprint', models.CharField(max_length=16)),
                ('stage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='printed_cards', to='tournaments.stage')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('stage', 'key'), name='one_printing_a_card')],
            },
        ),
        migrations.CreateModel(
            name='Season',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('starts', models.DateField(verbose_name='first day')),
                ('ends', models.DateField(verbose_name='last day')),
                ('best', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='events that count for each player')),
                ('scale', models.JSONField(default=hall.models.seasons.default_scale, verbose_name='points by place')),
                ('others_points', models.PositiveSmallIntegerField(default=1, verbose_name='points for any lower place')),
                ('published', models.BooleanField(default=False, verbose_name='visible to the public')),
                ('left_out', models.ManyToManyField(blank=True, related_name='+', to='tournaments.event')),
                ('organisation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seasons', to='tournaments.organisation')),
            ],
            options={
                'ordering': ['-starts', '-id'],
                'constraints': [models.CheckConstraint(condition=models.Q(('ends__gte', models.F('starts'))), name='season_dates_in_order', violation_error_message='The last day cannot come before the first.'), models.CheckConstraint(condition=models.Q(('best', 0), _negated=True), name='season_counts_something', violation_error_message='At least one event must count for each player.')],
            },
        ),
    ]
