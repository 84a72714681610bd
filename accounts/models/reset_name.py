from django.db import models

from accounts.models.user import User


class ResetName(models.Model):
    """A name that the site's owner took from someone, who cannot have it back."""

    user = models.ForeignKey(User, models.CASCADE, related_name="reset_names")
    key = models.TextField(db_index=True)
    skeleton = models.TextField(db_index=True)
    was_username = models.BooleanField(help_text="Then it still signs them in, and nobody gets it.")

    def __str__(self) -> str:
        return f"Reset name {self.pk}"
