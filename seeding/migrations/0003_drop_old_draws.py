from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("seeding", "0002_facts"), ("play", "0002_facts_of_0_1")]

    operations = [migrations.DeleteModel(name=name) for name in ("SeatRepair", "StageDraw", "Timetable")]
