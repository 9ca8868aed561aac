import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

KEEP_EVIDENCE = """
SET CONSTRAINTS ALL IMMEDIATE;
INSERT INTO summaries_editevidence (edit_id, post_id, start, "end")
SELECT id, post_id, start, "end" FROM summaries_edit WHERE post_id IS NOT NULL;
"""
FREEZE = """
CREATE FUNCTION refuse_changed_note() RETURNS trigger LANGUAGE plpgsql AS
$$ BEGIN RAISE 'A signed note never changes.'; END $$;

CREATE TRIGGER frozen BEFORE UPDATE ON summaries_signednote
FOR EACH ROW EXECUTE FUNCTION refuse_changed_note();
"""


class Migration(migrations.Migration):
    dependencies = [
        ("summaries", "0001_initial"),
        ("timelines", "0003_reviews"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="EditEvidence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="SignedNote",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("content", models.JSONField()),
                ("digest", models.CharField(max_length=64)),
                ("signed_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="edit",
            name="retired_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="edit",
            name="scope",
            field=models.CharField(default="", max_length=40),
        ),
        migrations.AddField(
            model_name="edit",
            name="subject",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="sentence",
            name="recurrence",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="summary",
            name="after_review",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="timelines.review",
            ),
        ),
        migrations.AddField(
            model_name="summary",
            name="drafts",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="edit",
            name="section",
            field=models.CharField(
                choices=[
                    ("presenting", "Presenting issues"),
                    ("intrapersonal", "Towards self"),
                    ("interpersonal", "With others"),
                    ("change", "Changes over time"),
                    ("strengths", "Strengths"),
                    ("timeline", "The timeline in brief"),
                    ("background", "Background"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="sentence",
            name="section",
            field=models.CharField(
                choices=[
                    ("presenting", "Presenting issues"),
                    ("intrapersonal", "Towards self"),
                    ("interpersonal", "With others"),
                    ("change", "Changes over time"),
                    ("strengths", "Strengths"),
                    ("timeline", "The timeline in brief"),
                    ("background", "Background"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="editevidence",
            name="edit",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="evidence",
                to="summaries.edit",
            ),
        ),
        migrations.AddField(
            model_name="editevidence",
            name="post",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="timelines.post"
            ),
        ),
        migrations.AddField(
            model_name="edit",
            name="posts",
            field=models.ManyToManyField(
                related_name="+", through="summaries.EditEvidence", to="timelines.post"
            ),
        ),
        migrations.AddField(
            model_name="signednote",
            name="client",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="timelines.client"
            ),
        ),
        migrations.AddField(
            model_name="signednote",
            name="posts",
            field=models.ManyToManyField(related_name="+", to="timelines.post"),
        ),
        migrations.AddField(
            model_name="signednote",
            name="signer",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RunSQL(KEEP_EVIDENCE, migrations.RunSQL.noop),
        migrations.RemoveConstraint(
            model_name="edit",
            name="edit_has_a_whole_span_or_none",
        ),
        migrations.RemoveField(
            model_name="edit",
            name="end",
        ),
        migrations.RemoveField(
            model_name="edit",
            name="post",
        ),
        migrations.RemoveField(
            model_name="edit",
            name="start",
        ),
        migrations.RunSQL(FREEZE, "DROP FUNCTION refuse_changed_note CASCADE"),
    ]
