from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("timelines", "0003_reviews"),
    ]

    operations = [
        migrations.AddField(
            model_name="timeline",
            name="use",
            field=models.CharField(
                choices=[
                    ("practice", "Practice"),
                    ("test", "Test"),
                    ("examples", "Examples for prompts"),
                    ("training", "Training only"),
                ],
                default="training",
                max_length=10,
            ),
        ),
    ]
