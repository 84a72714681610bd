class NotSent(Exception):
    """A carrier could not hand a message over. The reason is fit for the log."""

    def __init__(self, reason: str, *, is_final: bool) -> None:
        super().__init__(reason)
        self.is_final = is_final
