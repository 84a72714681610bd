from django import template

from games.clubs.projections.personal import played_at

register = template.Library()
register.filter(played_at)
