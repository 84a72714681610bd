from accounts.models.code import Code
from accounts.models.device import Device
from accounts.models.letter import Letter
from accounts.models.rate_limit import RateLimitCount
from accounts.models.user import User, UserManager

__all__ = ["Code", "Device", "Letter", "RateLimitCount", "User", "UserManager"]
