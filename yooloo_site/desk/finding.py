"""Finding anyone on the site, by whatever the owner was told or has copied."""

import re
from urllib.parse import unquote

from django.db.models import Q, QuerySet

from accounts import emails, names
from accounts.models import FormerName, User

LONGEST = 300  # characters; a longer text is cut
PROFILE_LINK = re.compile(r"/players/([^/?#\s]+)")
ADDRESS = re.compile(r"[^\s<>()\[\]:;,\"“”„]+@[\w.-]*\w")
# What clings to a name in a sentence or a chat. A name may have it too, so it is tried both ways.
CLINGS = " \"'“”„‘’‚«»‹›()[]<>*_`.,:;!?@"


def find(typed: str) -> QuerySet[User]:
    """Whole names and addresses first, then members, then the newest. Nothing finds everyone."""
    people = User.objects.exclude(kind=User.Kind.DELETED)
    text = typed[:LONGEST].replace("\0", "")
    if link := PROFILE_LINK.search(text):
        text = unquote(link[1]).replace("\0", "") or text
    if not (plain := names.plain(text)):
        return people.order_by("-pk")
    parts = {plain, plain.strip(CLINGS)} - {""}
    is_whole = _called({names.whole(part) for part in parts})
    is_whole |= Q(username_skeleton=names.skeleton(text.strip()), kind=User.Kind.MEMBER)
    if address := ADDRESS.search(text):
        is_whole |= Q(email_key=emails.key(address[0].strip("'‘’«»*`")))
    in_address = Q(*(Q(email_key__contains=part) for part in parts), _connector=Q.OR)
    found = people.filter(is_whole | _called(parts) | in_address)
    # As a subquery, since the comparison with a guest's empty skeleton is neither true nor false.
    whole = Q(pk__in=people.filter(is_whole).values("pk"))
    return found.annotate(is_whole=whole).order_by("-is_whole", "-kind", "-pk")


def _called(parts: set[str]) -> Q:
    """Now, or before a change of name."""
    holds = Q(*(Q(name_key__contains=part) for part in parts), _connector=Q.OR)
    return holds | Q(pk__in=FormerName.objects.filter(holds).values("user"))
