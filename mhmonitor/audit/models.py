from django.db import models
from django.db.models.functions import Now


class Entry(models.Model):
    """Holds opaque ids only, so it can outlive an erasure. A trigger refuses any change to it."""

    at = models.DateTimeField(db_default=Now())
    action = models.CharField(max_length=40)
    user_id = models.UUIDField(null=True)
    job_id = models.UUIDField(null=True)
    client_id = models.UUIDField(null=True)
    object_id = models.CharField(max_length=40, blank=True)

    class Meta:
        indexes = [models.Index(fields=["client_id", "at"]), models.Index(fields=["user_id", "at"])]
        constraints = [
            models.CheckConstraint(
                name="audit_entry_names_its_actor",
                condition=models.Q(user_id__isnull=False) | models.Q(job_id__isnull=False),
            )
        ]
