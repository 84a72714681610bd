from yooloo_site.desk.needs import https, machine, sending
from yooloo_site.desk.needs.check import Check


def run(*, is_seen_over_https: bool = False) -> list[Check]:
    """Every check, in the active language. It reads what is known, and calls no other machine."""
    return [
        sending.mail(),
        sending.pushes(),
        machine.backup(),
        machine.disk(),
        https.check(is_seen_over_https=is_seen_over_https),
        machine.redis(),
        machine.overload(),
    ]
