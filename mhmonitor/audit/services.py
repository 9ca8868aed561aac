from uuid import UUID

from django.db.models import Model

from mhmonitor.audit.models import Entry


def record(
    action: str,
    *,
    user: Model | None = None,
    job: Model | None = None,
    client_id: UUID | None = None,
    on: Model | None = None,
) -> None:
    """Call this inside the transaction of the change that it records."""
    Entry.objects.create(
        action=action,
        user_id=user.pk if user else None,
        job_id=job.pk if job else None,
        client_id=client_id,
        object_id=str(on.pk) if on else "",
    )
