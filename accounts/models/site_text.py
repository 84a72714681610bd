from django.db import models
from django.utils.translation import gettext_lazy as _


class SiteText(models.Model):
    """Something that the owner has written. Pages read it through `accounts.site_words`."""

    class Kind(models.TextChoices):
        NAME = "name", _("The site’s name")
        NOTICE = "notice", _("Notice on the home page")
        IMPRINT = "imprint", _("Imprint")
        PRIVACY = "privacy", _("Privacy")
        CONDUCT = "conduct", _("Code of conduct")

    kind = models.CharField(max_length=10, choices=Kind)
    language = models.CharField(max_length=10, blank=True, help_text="The name has none.")
    text = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "language"], name="one_text_a_language")
        ]

    def __str__(self) -> str:
        return self.kind
