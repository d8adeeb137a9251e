import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import tournaments.models.games
import tournaments.models.stages
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('revision', models.PositiveBigIntegerField(default=0, editable=False)),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('division', models.CharField(choices=[('competitive', 'Competitive'), ('recreational', 'Recreational'), ('cues', 'Cues'), ('youth', 'Youth')], default='competitive', max_length=16, verbose_name='division')),
                ('category', models.CharField(choices=[('singles', 'Singles'), ('doubles', 'Doubles')], default='singles', max_length=8, verbose_name='singles or doubles')),
                ('event_class', models.CharField(blank=True, max_length=60, verbose_name='class')),
                ('time_slot', models.CharField(blank=True, max_length=40, verbose_name='time slot')),
                ('starts_at', models.DateTimeField(blank=True, null=True, verbose_name='starts at')),
                ('first_table', models.PositiveSmallIntegerField(default=1, verbose_name='first table')),
                ('last_table', models.PositiveSmallIntegerField(verbose_name='last table')),
                ('closed_tables', models.JSONField(blank=True, default=list)),
                ('up_colour', models.CharField(choices=[('blue', 'Blue'), ('white', 'White'), ('red', 'Red'), ('green', 'Green'), ('yellow', 'Yellow'), ('orange', 'Orange'), ('pink', 'Pink'), ('purple', 'Purple')], default='blue', max_length=8, verbose_name='card that moves up')),
                ('down_colour', models.CharField(choices=[('blue', 'Blue'), ('white', 'White'), ('red', 'Red'), ('green', 'Green'), ('yellow', 'Yellow'), ('orange', 'Orange'), ('pink', 'Pink'), ('purple', 'Purple')], default='white', max_length=8, verbose_name='card that moves down')),
                ('rule_set', models.CharField(choices=[('tournament', 'Tournament'), ('club', 'Club'), ('traditional', 'Traditional')], default='tournament', max_length=16, verbose_name='rules')),
                ('traditional_target', models.PositiveSmallIntegerField(choices=[(100, '100'), (200, '200'), (500, '500')], default=100, verbose_name='a traditional game goes to')),
                ('player_reports', models.CharField(choices=[('off', 'Only scorekeepers enter results'), ('one', 'One player’s report is enough'), ('both', 'Both sides’ reports must agree')], default='off', max_length=4, verbose_name='players’ own reports')),
                ('door_check_in', models.BooleanField(default=False, verbose_name='check people in at the door')),
                ('standings_held', models.BooleanField(default=False, verbose_name='hold the standings back')),
                ('tiers_public', models.BooleanField(default=False, verbose_name='show tiers and ratings to the public')),
                ('forfeit_points', models.PositiveSmallIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(40)], verbose_name='points for a win by forfeit')),
                ('unplayed_round_points', models.PositiveSmallIntegerField(choices=[(1, '1 point each'), (0, 'No points')], default=1, verbose_name='a round never begun gives')),
                ('traditional_win_points', models.PositiveSmallIntegerField(default=2, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(10)], verbose_name='points for a traditional win')),
                ('first_shot', models.CharField(choices=[('turns', 'The colours take turns'), ('up', 'The card that moves up'), ('down', 'The card that moves down'), ('players', 'The players decide')], default='turns', max_length=8, verbose_name='first shot in a rotation')),
                ('no_skip', models.BooleanField(default=False, verbose_name='never skip a table in a rotation')),
                ('missed_games_ignored', models.BooleanField(default=False, verbose_name='rank latecomers on the games they played')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Pool',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField(default=1)),
                ('name', models.CharField(default='A', max_length=40)),
                ('tables', models.JSONField(blank=True, default=list)),
                ('cuts', models.JSONField(blank=True, default=list)),
            ],
            options={
                'ordering': ['stage_id', 'position'],
            },
        ),
        migrations.CreateModel(
            name='Submission',
            fields=[
                ('digest', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('led_to', models.TextField()),
                ('at', models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name='Entrant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('revision', models.PositiveBigIntegerField(default=0, editable=False)),
                ('number', models.PositiveIntegerField(verbose_name='number')),
                ('team_name', models.CharField(blank=True, max_length=150, verbose_name='team name')),
                ('status', models.CharField(choices=[('confirmed', 'Confirmed'), ('waitlisted', 'Waitlisted'), ('withdrawn', 'Withdrawn'), ('disqualified', 'Disqualified')], default='confirmed', max_length=16, verbose_name='status')),
                ('attendance', models.CharField(choices=[('expected', 'Expected'), ('checked_in', 'Checked in'), ('absent', 'No-show')], default='expected', max_length=16)),
                ('paid', models.BooleanField(default=False, verbose_name='paid')),
                ('note', models.TextField(blank=True, verbose_name='note')),
                ('prize_groups', models.JSONField(blank=True, default=list, verbose_name='prize groups')),
                ('rating', models.FloatField(blank=True, null=True, verbose_name='rating')),
                ('tier', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='tier')),
                ('level', models.CharField(blank=True, max_length=16)),
                ('wildcard', models.BooleanField(default=False)),
                ('stand_in', models.BooleanField(default=False, verbose_name='unranked stand-in')),
                ('fixed_table', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='stays at table')),
                ('as_strong_as', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournaments.entrant')),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entrants', to='tournaments.event')),
            ],
            options={
                'ordering': ['event_id', 'number'],
            },
        ),
        migrations.CreateModel(
            name='Installation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('epoch', models.UUIDField(default=uuid.uuid4)),
                ('has_demo', models.BooleanField(default=False)),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('id', 1)), name='one_installation')],
            },
        ),
        migrations.CreateModel(
            name='Match',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=20)),
                ('name', models.CharField(max_length=60)),
                ('best_of', models.PositiveSmallIntegerField(default=1)),
                ('side_a', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='tournaments.entrant')),
                ('side_b', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='tournaments.entrant')),
                ('winner', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='tournaments.entrant')),
                ('pool', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='matches', to='tournaments.pool')),
            ],
            options={
                'verbose_name_plural': 'matches',
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Organisation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=150)),
                ('owner', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='organisation', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Player',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=120, verbose_name='name')),
                ('town', models.CharField(blank=True, max_length=120, verbose_name='town')),
                ('club', models.CharField(blank=True, max_length=120, verbose_name='club')),
                ('email', models.EmailField(blank=True, max_length=254, verbose_name='email')),
                ('phone', models.CharField(blank=True, max_length=40, verbose_name='phone')),
                ('hidden', models.BooleanField(default=False, verbose_name='hide this name from the public')),
                ('organisation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='players', to='tournaments.organisation')),
            ],
            options={
                'ordering': ['name', 'id'],
            },
        ),
        migrations.AddField(
            model_name='entrant',
            name='partner',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='partner_entries', to='tournaments.player'),
        ),
        migrations.AddField(
            model_name='entrant',
            name='player',
            field=models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='entries', to='tournaments.player'),
        ),
        migrations.CreateModel(
            name='Game',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('number', models.PositiveSmallIntegerField()),
                ('table', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('wave', models.PositiveSmallIntegerField(default=1)),
                ('first_shot', models.CharField(blank=True, choices=[('a', 'A'), ('b', 'B')], max_length=1)),
                ('race_to', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('retired', models.BooleanField(default=False)),
                ('side_a', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='tournaments.entrant')),
                ('side_b', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='tournaments.entrant')),
                ('match', models.ForeignKey(blank=True, null=True, on_delete=tournaments.models.games.retire_with_match, related_name='games', to='tournaments.match')),
                ('pool', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='games', to='tournaments.pool')),
            ],
            options={
                'ordering': ['number', 'wave', models.OrderBy(models.F('table'), nulls_last=True), 'id'],
            },
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField(default=1)),
                ('table', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('moves', models.CharField(blank=True, choices=[('up', 'up'), ('down', 'down')], max_length=4)),
                ('pinned', models.BooleanField(default=False)),
                ('tier', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('rating', models.FloatField(blank=True, null=True)),
                ('moved_from_table', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('moved_from_moves', models.CharField(blank=True, choices=[('up', 'up'), ('down', 'down')], max_length=4)),
                ('joined_late', models.BooleanField(default=False)),
                ('games_missed', models.PositiveSmallIntegerField(default=0)),
                ('left', models.BooleanField(default=False)),
                ('last_game', models.PositiveSmallIntegerField(default=0)),
                ('entrant', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='seats', to='tournaments.entrant')),
                ('pool', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='tournaments.pool')),
            ],
            options={
                'ordering': ['pool_id', 'position', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Stage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('name', models.CharField(max_length=60, verbose_name='name')),
                ('kind', models.CharField(choices=[('rotation', 'Rotation'), ('pools', 'Round-robin pools'), ('swiss', 'Swiss'), ('knockout', 'Knockout')], max_length=16)),
                ('status', models.CharField(choices=[('planned', 'Not drawn'), ('drawn', 'Drawn, not published'), ('published', 'In play'), ('finished', 'Finished')], default='planned', max_length=16)),
                ('games', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='games')),
                ('finished_early', models.BooleanField(default=False)),
                ('games_intended', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('rounds', models.PositiveSmallIntegerField(default=4, verbose_name='rounds in a game')),
                ('tiebreaks', models.JSONField(default=tournaments.models.stages.default_tiebreaks)),
                ('bye_points', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='points for a bye')),
                ('withdrawals', models.CharField(choices=[('byes', 'Played games stand, and the rest become byes'), ('forfeit', 'Played games stand, and the rest are forfeited'), ('void', 'None of their games count')], default='byes', max_length=8)),
                ('plan', models.JSONField(blank=True, default=dict)),
                ('seed', models.PositiveBigIntegerField(blank=True, null=True)),
                ('locked', models.BooleanField(default=False)),
                ('removed', models.BooleanField(default=False)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='stages', to='tournaments.event')),
            ],
            options={
                'ordering': ['event_id', 'position'],
            },
        ),
        migrations.AddField(
            model_name='pool',
            name='stage',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pools', to='tournaments.stage'),
        ),
        migrations.CreateModel(
            name='Tournament',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('revision', models.PositiveBigIntegerField(default=0, editable=False)),
                ('name', models.CharField(max_length=150, verbose_name='name')),
                ('date', models.DateField(verbose_name='date')),
                ('venue', models.CharField(blank=True, max_length=150, verbose_name='venue')),
                ('time_zone', models.CharField(default='UTC', max_length=64, verbose_name='time zone')),
                ('published', models.BooleanField(default=False, verbose_name='visible to the public')),
                ('announcement', models.CharField(blank=True, max_length=500, verbose_name='announcement')),
                ('announced_at', models.DateTimeField(blank=True, editable=False, null=True)),
                ('hall_address', models.CharField(blank=True, editable=False, max_length=200)),
                ('practice', models.BooleanField(default=False, editable=False)),
                ('organisation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tournaments', to='tournaments.organisation')),
            ],
            options={
                'ordering': ['-date', '-id'],
            },
        ),
        migrations.CreateModel(
            name='Role',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('organiser', 'Organiser'), ('scorekeeper', 'Scorekeeper')], max_length=16, verbose_name='role')),
                ('may_correct', models.BooleanField(default=False, verbose_name='may correct results')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='roles', to=settings.AUTH_USER_MODEL)),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='roles', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('kind', models.CharField(max_length=40)),
                ('arguments', models.JSONField(default=dict)),
                ('title', models.CharField(max_length=300)),
                ('actor', models.CharField(max_length=200)),
                ('status', models.CharField(choices=[('waiting', 'Waiting'), ('running', 'Running'), ('done', 'Done'), ('failed', 'Failed')], db_index=True, default='waiting', max_length=8)),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
                ('percent', models.PositiveSmallIntegerField(default=0)),
                ('seen_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('back_address', models.CharField(blank=True, max_length=500)),
                ('result_address', models.CharField(blank=True, max_length=500)),
                ('error', models.TextField(blank=True)),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='jobs', to='tournaments.tournament')),
            ],
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('name', models.CharField(blank=True, max_length=150)),
                ('makes_owner', models.BooleanField(default=False)),
                ('role', models.CharField(blank=True, choices=[('organiser', 'Organiser'), ('scorekeeper', 'Scorekeeper')], max_length=16)),
                ('may_correct', models.BooleanField(default=False)),
                ('expires_at', models.DateTimeField()),
                ('invited_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to=settings.AUTH_USER_MODEL)),
                ('tournament', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.AddField(
            model_name='event',
            name='tournament',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='events', to='tournaments.tournament'),
        ),
        migrations.CreateModel(
            name='EntryImport',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file_name', models.CharField(max_length=200)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('entrants', models.JSONField(default=list)),
                ('players', models.JSONField(default=list)),
                ('entrant_edits', models.JSONField(default=list)),
                ('player_edits', models.JSONField(default=list)),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entry_imports', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='AuditEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('actor', models.CharField(max_length=200)),
                ('action', models.CharField(max_length=40)),
                ('text', models.TextField()),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('event', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='audit_entries', to='tournaments.event')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='audit_entries', to='tournaments.tournament')),
            ],
            options={
                'verbose_name_plural': 'audit entries',
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=200)),
                ('content', models.BinaryField()),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.AddConstraint(
            model_name='entrant',
            constraint=models.UniqueConstraint(fields=('event', 'number'), name='one_entrant_a_number'),
        ),
        migrations.AddConstraint(
            model_name='entrant',
            constraint=models.CheckConstraint(condition=models.Q(('partner', models.F('player')), _negated=True), name='two_partners'),
        ),
        migrations.AddConstraint(
            model_name='match',
            constraint=models.UniqueConstraint(fields=('pool', 'key'), name='one_match_a_key'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(fields=['pool', 'number', 'table'], name='tournaments_pool_id_45478e_idx'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.CheckConstraint(condition=models.Q(('side_a', models.F('side_b')), _negated=True), name='two_sides'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.UniqueConstraint(condition=models.Q(('match', None), ('retired', False)), fields=('pool', 'number', 'side_a'), name='one_game_at_a_time_as_side_a'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.UniqueConstraint(condition=models.Q(('match', None), ('retired', False)), fields=('pool', 'number', 'side_b'), name='one_game_at_a_time_as_side_b'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('pool', 'entrant'), name='one_seat_an_entrant'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(condition=models.Q(('left', False)), fields=('pool', 'table', 'moves'), name='one_entrant_a_seat'),
        ),
        migrations.AddConstraint(
            model_name='stage',
            constraint=models.UniqueConstraint(fields=('event', 'position'), name='one_stage_a_position'),
        ),
        migrations.AddConstraint(
            model_name='pool',
            constraint=models.UniqueConstraint(fields=('stage', 'position'), name='one_pool_a_position'),
        ),
        migrations.AddConstraint(
            model_name='role',
            constraint=models.UniqueConstraint(fields=('tournament', 'user'), name='one_role_each'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.CheckConstraint(condition=models.Q(('first_table__gte', 1), ('last_table__gte', models.F('first_table'))), name='tables_in_order', violation_error_message='Tables start at 1, and the last cannot come before the first.'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.CheckConstraint(condition=models.Q(('up_colour', models.F('down_colour')), _negated=True), name='two_colours', violation_error_message='The two cards need different colours.'),
        ),
    ]
