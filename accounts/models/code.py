from django.db import models

from accounts.models.user import User


class Code(models.Model):
    """A way into an account that works once. Only its hash is kept."""

    class Kind(models.TextChoices):
        DEVICE = "device"  # signs a second device in
        RECOVERY = "recovery"  # kept by the member, and sets a new password
        RESET = "reset"  # made by the site's owner, and sets a new password

    user = models.ForeignKey(User, models.CASCADE, related_name="codes", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_code_a_kind")]

    def __str__(self) -> str:
        return self.kind
