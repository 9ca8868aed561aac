import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import summaries.models


class Migration(migrations.Migration):
    dependencies = [
        ("summaries", "0002_edits_and_signed_notes"),
        ("timelines", "0004_timeline_use"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("system", models.CharField(max_length=20)),
                ("preset", models.CharField(max_length=20)),
                ("minutes", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("training", "Training"),
                            ("cancelled", "Cancelled"),
                            ("finished", "Finished"),
                        ],
                        default="training",
                        max_length=10,
                    ),
                ),
                ("segments", models.JSONField(null=True)),
                ("file", models.FileField(blank=True, upload_to=summaries.models.checkpoint_name)),
                ("losses", models.JSONField(default=list)),
                ("report", models.JSONField(null=True)),
                ("clients", models.ManyToManyField(related_name="+", to="timelines.client")),
                (
                    "started_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "timelines",
                    models.ManyToManyField(related_name="checkpoints", to="timelines.timeline"),
                ),
            ],
        ),
        migrations.AddField(
            model_name="summary",
            name="checkpoint",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="summaries.checkpoint",
            ),
        ),
    ]
