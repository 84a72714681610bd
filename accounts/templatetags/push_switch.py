from dataclasses import dataclass

from django import template
from django.template import Context

from accounts.models import Device
from accounts.notifications import push

register = template.Library()


@dataclass(frozen=True)
class PushSwitch:
    key: str
    device: Device | None


@register.simple_tag(takes_context=True)
def push_switch(context: Context) -> PushSwitch:
    here = Device.objects.filter(session=context["request"].session.session_key)
    return PushSwitch(push.public_key(), here.first())
