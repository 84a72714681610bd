from accounts.models.carrier import Carrier
from accounts.models.code import Code
from accounts.models.device import Device
from accounts.models.former_guest import FormerGuest
from accounts.models.former_name import FormerName
from accounts.models.job import AccountJob
from accounts.models.outgoing_message import OutgoingMessage
from accounts.models.rate_limit import RateLimitCount
from accounts.models.reset_name import ResetName
from accounts.models.sent_form import SentForm
from accounts.models.site_text import SiteText
from accounts.models.user import User, UserManager

__all__ = [
    "AccountJob",
    "Carrier",
    "Code",
    "Device",
    "FormerGuest",
    "FormerName",
    "OutgoingMessage",
    "RateLimitCount",
    "ResetName",
    "SentForm",
    "SiteText",
    "User",
    "UserManager",
]
