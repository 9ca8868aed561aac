import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("action", models.CharField(max_length=40)),
                ("user_id", models.UUIDField(null=True)),
                ("job_id", models.UUIDField(null=True)),
                ("client_id", models.UUIDField(null=True)),
                ("object_id", models.CharField(blank=True, max_length=40)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["client_id", "at"], name="audit_entry_client__70b42a_idx"),
                    models.Index(fields=["user_id", "at"], name="audit_entry_user_id_6b2b4a_idx"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("user_id__isnull", False), ("job_id__isnull", False), _connector="OR"
                        ),
                        name="audit_entry_names_its_actor",
                    )
                ],
            },
        ),
    ]
