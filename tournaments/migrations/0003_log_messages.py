from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_line_ups")]

    operations = [
        migrations.AlterField("auditentry", "text", models.TextField(db_column="text")),
        migrations.RenameField("auditentry", "text", "written"),
        migrations.AddField("auditentry", "message", models.JSONField(blank=True, null=True)),
    ]
