from django.apps import AppConfig


class DaphneConfig(AppConfig):
    """For daphne's `runserver`. Its own config would have every command import Twisted."""

    name = "daphne"
