from datetime import timedelta


class NotSent(Exception):
    """A carrier could not hand a message over. The reason is fit for the log."""

    def __init__(
        self, reason: str, *, is_final: bool, retry_after: timedelta = timedelta()
    ) -> None:
        super().__init__(reason)
        self.is_final, self.retry_after = is_final, retry_after
