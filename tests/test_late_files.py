"""The first hand fetches the rest of its scripts later, and tries each again until it comes."""

import re

from tests.game import text_of
from tests.server import ROOT


def scripts_in(markup):
    return set(re.findall(r"games/js/([\w-]+)\.", markup))


def with_their_imports(names):
    sources = [(ROOT / f"games/static/games/js/{name}.js").read_text() for name in names]
    imported = set(re.findall(r'"\./([\w-]+)\.js";', "".join(sources)))
    return names if imported <= names else with_their_imports(names | imported)


def test_the_first_hand_names_every_module_that_its_late_scripts_import(new_table):
    table = new_table(people=1, bots=2)
    page = text_of(table.client("white").get(table.url))
    early, late = map(scripts_in, page.split('<template id="later">'))
    assert "sheet" in late
    assert with_their_imports(late) - with_their_imports(early) == late
