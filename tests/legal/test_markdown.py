import pytest

from accounts.markdown import render


@pytest.mark.parametrize(
    "source",
    [
        "<script>alert(1)</script>",
        '<a href="https://example.org">x</a> <img src="https://example.org/x.png">',
        "[x](javascript:alert(1))",
        "[x](JaVa&#83;cript:alert(1))",
        "<javascript:alert(1)>",
        "[x][1]\n\n[1]: vbscript:x",
        "![x](data:image/png;base64,AAAA)",
    ],
)
def test_html_and_script_addresses_stay_text(source):
    assert "<" not in render(source).replace("<p>", "").replace("</p>", "")


def test_a_picture_is_only_a_link_and_so_tracks_no_reader():
    link = '<a href="https://example.org/me.png">Me</a>'
    assert render("![Me](https://example.org/me.png)") == f"<p>!{link}</p>\n"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://example.org/a?b=c", "https://example.org/a?b=c"),
        ("www.example.org/rules", "https://www.example.org/rules"),
        ("olga@example.org", "mailto:olga@example.org"),
        ("tel:+4930123", "tel:+4930123"),
        ("/rules/", "/rules/"),
    ],
)
def test_a_link_leads_where_it_was_meant_to(typed, meant):
    assert render(f"[x]({typed})") == f'<p><a href="{meant}">x</a></p>\n'


def test_a_pasted_postal_address_keeps_its_lines():
    assert render("    Olga\n    Main Street 1") == "<p>Olga<br />\nMain Street 1</p>\n"


def test_headings_start_below_the_pages_own_and_skip_no_level():
    assert render("# A\n#### B\n# C") == "<h2>A</h2>\n<h3>B</h3>\n<h2>C</h2>\n"
