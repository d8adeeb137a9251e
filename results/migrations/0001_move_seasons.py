import django.db.models.deletion
import results.models
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('hall', '0002_move_seasons'),
        ('tournaments', '0001_initial'),
    ]

    # The model moves from `hall` to `results`, and its table stays as it is.
    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[
            migrations.CreateModel(
                name='Season',
                fields=[
                    ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                    ('name', models.CharField(max_length=100, verbose_name='name')),
                    ('starts', models.DateField(verbose_name='first day')),
                    ('ends', models.DateField(verbose_name='last day')),
                    ('best', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='events that count for each player')),
                    ('scale', models.JSONField(default=results.models.default_scale, verbose_name='points by place')),
                    ('others_points', models.PositiveSmallIntegerField(default=1, verbose_name='points for any lower place')),
                    ('published', models.BooleanField(default=False, verbose_name='visible to the public')),
                    ('left_out', models.ManyToManyField(blank=True, related_name='+', to='tournaments.event')),
                    ('organisation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seasons', to='tournaments.organisation')),
                ],
                options={
                    'db_table': 'hall_season',
                    'ordering': ['-starts', '-id'],
                    'constraints': [models.CheckConstraint(condition=models.Q(('ends__gte', models.F('starts'))), name='season_dates_in_order', violation_error_message='The last day cannot come before the first.'), models.CheckConstraint(condition=models.Q(('best', 0), _negated=True), name='season_counts_something', violation_error_message='At least one event must count for each player.')],
                },
            ),
        ]),
    ]
