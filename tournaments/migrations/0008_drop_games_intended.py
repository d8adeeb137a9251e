from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_facts"), ("play", "0002_facts_of_0_1")]

    operations = [migrations.RemoveField(model_name="stage", name="games_intended")]
