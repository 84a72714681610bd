from datetime import timedelta

from accounts.models import Carrier


class NotSent(Exception):
    """A carrier could not hand a message over. The reason is fit for the log."""

    def __init__(
        self,
        reason: str,
        *,
        is_final: bool,
        retry_after: timedelta = timedelta(),
        cause: Carrier.Cause = Carrier.Cause.REFUSED,
    ) -> None:
        super().__init__(reason)
        self.is_final, self.retry_after, self.cause = is_final, retry_after, cause
