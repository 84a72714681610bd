"""Where the dice for deals and bots come from."""

from random import Random

from django.utils.crypto import salted_hmac


def seeded_random(code: str, *purpose: object) -> Random:
    """Dice that no player can predict, but that fall the same way each time for one purpose.

    So a deal survives a reload, and a bot's order is settled before anyone locks a hand, even
    though it is worked out afterwards. The site's secret key is the seed.
    """
    return Random(salted_hmac("games.chance", repr((code, purpose)), algorithm="sha256").digest())
