"""Filters for points, which can be below zero."""

from django import template

from games.table.projections import points

register = template.Library()

register.filter(points.minus)
register.filter(points.signed)
register.filter(points.in_points)
