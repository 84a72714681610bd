from accounts.passwords import Argon2Hasher


class CheapHasher(Argon2Hasher):
    """The site's own, with next to no work."""

    memory_cost, time_cost = 8, 1

    def must_update(self, encoded):
        """Or signing in would change what a real server stored, and so end its sessions."""
        return False
