import uuid

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.postgres.fields import ArrayField
from django.db import models


class Role(models.TextChoices):
    ADMINISTRATOR = "administrator", "Administrator"
    CLINICIAN = "clinician", "Clinician"
    ANNOTATOR = "annotator", "Annotator"
    EVALUATOR = "evaluator", "Evaluator"
    STUDY_LEAD = "study_lead", "Study lead"


class User(AbstractBaseUser):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    email = models.EmailField("e-mail address", unique=True)
    name = models.CharField(max_length=100)
    roles = ArrayField(models.CharField(max_length=20, choices=Role), default=list)
    is_active = models.BooleanField(default=True)

    objects = BaseUserManager["User"]()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    def __str__(self) -> str:
        return self.name

    def has_role(self, role: Role) -> bool:
        return self.is_active and role in self.roles

    @property
    def is_clinician(self) -> bool:
        return self.has_role(Role.CLINICIAN)

    @property
    def is_administrator(self) -> bool:
        return self.has_role(Role.ADMINISTRATOR)

    @property
    def is_study_lead(self) -> bool:
        return self.has_role(Role.STUDY_LEAD)

    @property
    def role_names(self) -> list[str]:
        return [role.label for role in Role if role in self.roles]


class Invitation(models.Model):
    """A one-time link that creates an account. The first has no inviter: `serve` prints it."""

    token_hash = models.CharField(max_length=64, unique=True)
    roles = ArrayField(models.CharField(max_length=20, choices=Role))
    invited_by = models.ForeignKey(User, models.CASCADE, null=True)
    expires_at = models.DateTimeField()
