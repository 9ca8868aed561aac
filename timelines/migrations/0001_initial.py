import uuid

import django.contrib.postgres.fields
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import timelines.models.posts


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("external_id", models.CharField(max_length=200)),
                ("fingerprint", models.UUIDField()),
                ("posted_at", models.DateTimeField()),
                (
                    "precision",
                    models.CharField(
                        choices=[("instant", "Instant"), ("clock", "Clock"), ("day", "Day")],
                        max_length=10,
                    ),
                ),
                ("day", models.DateField()),
                ("text", models.TextField()),
                ("withheld", models.BooleanField(db_default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Client",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=100)),
                ("timezone", models.CharField(max_length=64, verbose_name="time zone")),
                ("birth_date", models.DateField(blank=True, null=True)),
                (
                    "date_order",
                    models.CharField(
                        choices=[
                            ("dmy", "Day first: 3/4 is 3 April"),
                            ("mdy", "Month first: 3/4 is March 4"),
                        ],
                        default="mdy",
                        max_length=3,
                    ),
                ),
                ("invented", models.BooleanField(default=False)),
                (
                    "care_team",
                    models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Corpus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, unique=True)),
                ("data_agreement", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("complete_until", models.DateField()),
                (
                    "file",
                    models.FileField(blank=True, upload_to=timelines.models.posts.upload_name),
                ),
                (
                    "date_order",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("dmy", "Day first: 3/4 is 3 April"),
                            ("mdy", "Month first: 3/4 is March 4"),
                        ],
                        max_length=3,
                    ),
                ),
                ("author", models.CharField(blank=True, max_length=200)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("published", "Published"),
                            ("refused", "Refused"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("format", models.CharField(blank=True, max_length=30)),
                (
                    "covers",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=django.contrib.postgres.fields.ArrayField(
                            base_field=models.DateField(), size=2
                        ),
                        default=list,
                        size=None,
                    ),
                ),
                ("added", models.PositiveIntegerField(default=0)),
                ("skipped", models.JSONField(default=dict)),
                ("problem", models.TextField(blank=True)),
                (
                    "uploaded_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "post",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="analysis",
                        serialize=False,
                        to="timelines.post",
                    ),
                ),
                ("version", models.CharField(max_length=64)),
                ("mood", models.FloatField(null=True)),
                (
                    "key_phrases",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=django.contrib.postgres.fields.ArrayField(
                            base_field=models.PositiveIntegerField(), size=2
                        ),
                        size=None,
                    ),
                ),
                ("event_mentions", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Meanings",
            fields=[
                (
                    "post",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="timelines.post",
                    ),
                ),
                (
                    "spans",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=django.contrib.postgres.fields.ArrayField(
                            base_field=models.PositiveIntegerField(), size=2
                        ),
                        size=None,
                    ),
                ),
                ("vectors", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="post",
            name="client",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="timelines.client",
            ),
        ),
        migrations.AddField(
            model_name="client",
            name="corpus",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="subjects",
                to="timelines.corpus",
            ),
        ),
        migrations.AddField(
            model_name="post",
            name="imported_in",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="timelines.import",
            ),
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("account_id", models.CharField(blank=True, max_length=200)),
                (
                    "client",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sources",
                        to="timelines.client",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.AddField(
            model_name="post",
            name="source",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="timelines.source",
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="source",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="imports",
                to="timelines.source",
            ),
        ),
        migrations.CreateModel(
            name="Consent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("care", "Care"),
                            ("research", "Research"),
                            ("training", "Training models"),
                        ],
                        max_length=10,
                    ),
                ),
                ("posts_from", models.DateField(null=True)),
                ("posts_until", models.DateField(null=True)),
                ("granted_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField(null=True)),
                ("withdrawn_at", models.DateTimeField(null=True)),
                (
                    "client",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="consents",
                        to="timelines.client",
                    ),
                ),
                (
                    "recorded_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("sources", models.ManyToManyField(related_name="consents", to="timelines.source")),
            ],
        ),
        migrations.CreateModel(
            name="Timeline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "client",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="timelines.client",
                    ),
                ),
                ("posts", models.ManyToManyField(related_name="+", to="timelines.post")),
            ],
        ),
        migrations.CreateModel(
            name="EventRuling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField(null=True)),
                ("end", models.PositiveIntegerField(null=True)),
                ("type", models.CharField(max_length=60)),
                ("found_on", models.DateField(null=True)),
                ("holds", models.BooleanField()),
                ("earliest", models.DateField(null=True)),
                ("latest", models.DateField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "client",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="timelines.client",
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="timelines.post",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("end", None), ("post", None), ("start", None)),
                            models.Q(
                                ("end__isnull", False),
                                ("post__isnull", False),
                                ("start__isnull", False),
                                ("start__lt", models.F("end")),
                            ),
                            _connector="OR",
                        ),
                        name="eventruling_has_a_whole_span_or_none",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("earliest", None), ("latest", None)),
                            models.Q(
                                ("earliest__isnull", False),
                                ("earliest__lte", models.F("latest")),
                                ("latest__isnull", False),
                            ),
                            _connector="OR",
                        ),
                        name="event_has_both_dates_or_none",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                ("topic", models.CharField(max_length=30)),
                ("status", models.CharField(max_length=10)),
                ("score", models.FloatField()),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="timelines.post",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["topic", "post"], name="findings_by_topic")],
            },
        ),
        migrations.CreateModel(
            name="Label",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("switch", "Switch"),
                            ("escalation", "Escalation"),
                            ("key_phrase", "Key Phrase"),
                            ("topic", "Topic"),
                            ("seen", "Seen"),
                        ],
                        max_length=12,
                    ),
                ),
                ("value", models.CharField(blank=True, max_length=40)),
                ("holds", models.BooleanField(default=True)),
                (
                    "origin",
                    models.CharField(
                        choices=[("file", "File"), ("clinician", "Clinician"), ("study", "Study")],
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="timelines.post",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("start__lt", models.F("end"))),
                        name="label_span_is_ordered",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("origin", "file"), ("author__isnull", False), _connector="XOR"
                        ),
                        name="label_has_author_or_file",
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="source",
            constraint=models.UniqueConstraint(
                models.F("client"),
                django.db.models.functions.text.Lower("name"),
                name="one_source_a_name",
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                fields=["client", "posted_at", "id"], name="timelines_p_client__00f156_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="post",
            constraint=models.UniqueConstraint(
                models.F("source"), models.F("fingerprint"), name="each_post_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="consent",
            constraint=models.CheckConstraint(
                condition=models.Q(("posts_from__lte", models.F("posts_until"))),
                name="ordered_window",
            ),
        ),
        migrations.AddConstraint(
            model_name="consent",
            constraint=models.CheckConstraint(
                condition=models.Q(("granted_at__lt", models.F("expires_at"))), name="expires_later"
            ),
        ),
        migrations.AddConstraint(
            model_name="timeline",
            constraint=models.UniqueConstraint(
                models.F("client"), models.F("name"), name="one_timeline_a_name"
            ),
        ),
    ]
