"""A library that a template forgets to load fails only when that template is first used."""

from django.template.loader import get_template

from tests.server import ROOT


def test_every_template_compiles():
    paths = sorted((ROOT / "templates").rglob("*.*"))
    assert paths
    for path in paths:
        get_template(path.relative_to(ROOT / "templates").as_posix())
