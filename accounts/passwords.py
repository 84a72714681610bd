"""How passwords are hashed."""

from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id in 19 MiB. At Django's 100 MiB, a party signing in at once fills a small server."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
