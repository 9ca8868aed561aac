"""Which posts the care team has been through. The others are new, whatever their dates."""

from django.db import models
from django.utils import timezone

from mhmonitor.accounts.models import User
from timelines.models.clients import Client
from timelines.models.posts import Post


class Review(models.Model):
    client = models.ForeignKey(Client, models.CASCADE, related_name="+")
    reviewer = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)


class ReviewedPost(models.Model):
    post = models.OneToOneField(Post, models.CASCADE, primary_key=True, related_name="reviewed")
    review = models.ForeignKey(Review, models.CASCADE, related_name="posts")
