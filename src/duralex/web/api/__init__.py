"""The JSON API. The page can do nothing that it cannot."""

from . import house_rules, people, playing, tables, talking, watching

ROUTERS = [each.router for each in (tables, playing, people, talking, watching, house_rules)]
