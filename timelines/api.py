from typing import Any, cast

from django.db.models import QuerySet
from rest_framework import generics, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from mhmonitor.accounts.models import User
from mhmonitor.audit import services as audit
from timelines.models import Client


class IsClinician(permissions.BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        return isinstance(request.user, User) and request.user.is_clinician


class ClientSerializer(serializers.ModelSerializer[Client]):
    class Meta:
        model = Client
        fields = ["id", "name", "timezone", "birth_date", "date_order", "invented"]
        read_only_fields = fields


class ClientList(generics.ListAPIView[Client]):
    """The clients on your caseload."""

    permission_classes = [IsClinician]
    serializer_class = ClientSerializer
    queryset = Client.objects.none()  # Tells the schema which model this is.

    def get_queryset(self) -> QuerySet[Client]:
        return Client.objects.on_caseload_of(cast(User, self.request.user)).order_by("name", "pk")

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        audit.record("caseload.read", user=cast(User, request.user))
        return super().list(request, *args, **kwargs)
