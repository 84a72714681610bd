from django.contrib.staticfiles import apps

# Parts of our dependencies that no page uses. Compressing them would only slow the start, and
# htmx's extensions import a module that is not there.
UNUSED = ["ext", "htmax-*", "htmx-4*", "htmx-2.js", "gis", "select2", "jquery.js", "xregexp.js"]


class StaticFilesConfig(apps.StaticFilesConfig):
    ignore_patterns = [*apps.StaticFilesConfig.ignore_patterns, *UNUSED]
