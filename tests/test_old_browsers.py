"""A match must play on Safari 15.4, and the TV page on Chromium 87. Both load the same files.

Neither browser can be run here, so this reads the files for what they are known to lack. What an
old browser ignores without harm, such as `text-wrap`, is not listed. A stylesheet may use a newer
feature inside an `@supports` that asks for it, and a script may call one with `?.()`.
The linters that do this need Node, which `bin/test` does not.
"""

import re

import pytest

from tests.server import ROOT

STATIC = ROOT / "games/static"

# One of these drops a whole rule, and makes querySelector throw.
SELECTORS = {
    ":has()": r":has\(",
    ":is()": r":is\(",
    ":where()": r":where\(",
    ":not() of several": r":not\(\s*+(?:[^()\[]|\[[^]]*]|\([^()]*\))+?(?:[,>+~]|\s+[^\s)])",
    ":nth-child(of)": r":nth-(?:last-)?child\([^)]*\sof\s",
    "a new pseudo-class": r"(?<!:):(?:modal|open|popover-open|user-(?:in)?valid|dir)(?![\w-])",
}
QUERIES = {
    "a range media query": r"\([^()]*\b(?:width|height|ratio|resolution)\s*[<>=]"
    r"|[<>]=?\s*(?:width|height|aspect-ratio|resolution)\s*\)"
}
AT_RULES = {
    "a container query": r"@container\b",
    "a new at-rule": r"@(?:layer|property|scope|starting-style)\b",
}
PROPERTIES = {
    "aspect-ratio": r"(?<![\w-])aspect-ratio\s*:",
    "a container query": r"(?<![\w-])container(?:-type|-name)?\s*:",
    "an individual transform": r"(?<![\w-])(?:translate|rotate|scale)\s*:",
    "a motion path": r"(?<![\w-])offset(?:-path)?\s*:",
}
VALUES = {
    "a container unit": r"\dcq(?:[whib]|min|max)\b",
    "a new viewport unit": r"\d[dsl]v(?:[whib]|min|max)\b",
    "a new font unit": r"\d(?:r?lh|cap)\b",
    "color-mix()": r"\bcolor-mix\(",
    "a new colour": r"(?<![\w-])(?:(?:ok)?l(?:ab|ch)|hwb|color|light-dark)\(|\(from\s",
    "a new function": r"(?<![\w-])(?:a?(?:sin|cos|tan)|atan2|abs|mod|pow|round|sqrt|linear)\(",
    "overflow: clip": r"\boverflow(?:-[xy])?\s*:[^)]*\bclip\b",
    "subgrid": r"\bsubgrid\b",
}
NEEDS_A_PREFIX = (
    "mask(?:-(?:image|size|position|repeat|clip|origin|composite))?"
    "|backdrop-filter|box-decoration-break|hyphens|text-size-adjust|user-select"
)
SCRIPTS = {
    "Array.at": r"\.at\(",
    "a new array method": r"\.(?:findLast(?:Index)?|toReversed|toSorted|toSpliced|with)\(",
    "a new set method": r"\.(?:union|intersection|difference|is(?:Sub|Super)setOf)\(",
    "a new static method": r"\.(?:hasOwn|groupBy|fromAsync|withResolvers|canParse|randomUUID)\(",
    "lookbehind": r"\(\?<[=!]",
    "structuredClone": r"\bstructuredClone\(",
    "AbortSignal.timeout": r"\bAbortSignal\.(?:timeout|any|abort)\(",
    "checkVisibility": r"\.checkVisibility\(",
    "requestIdleCallback": r"\brequestIdleCallback\(",
    "a new DOM method": r"\.(?:requestSubmit|(?:show|hide|toggle)Popover|startViewTransition)\(",
    "a static block": r"\bstatic\s*\{",
    "an individual transform": r"\.style\.(?:translate|rotate|scale)\b"
    r"""|[{,]\s*(?:translate|rotate|scale):\s*["'`\[]""",
}

QUOTED = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
CSS_TOKEN = re.compile(rf"/\*.*?\*/|{QUOTED}|url\([^\"')]*\)", re.DOTALL)
JS_TOKEN = re.compile(
    r"(?P<comment>//[^\n]*|/\*.*?\*/)"
    rf"|(?P<string>{QUOTED}|`(?:\\.|[^`\\])*`)"
    # Where a value is due, a slash starts a regular expression and does not divide.
    r"|(?:(?<=[(\[!])|(?<=[,=:>&|?] )|(?<=return ))/(?:\\.|\[(?:\\.|[^]\\])*]|[^/\\\n])+/",
    re.DOTALL,
)


def found(features, text):
    return {name for name, pattern in features.items() if re.search(pattern, text)}


def lacking_in_stylesheet(source):
    """Yields each feature with the selector, at-rule or declaration that uses it."""
    bare = CSS_TOKEN.sub(lambda token: "" if token[0].startswith("/*") else '""', source)
    blocks = [("@", [])]  # those that are open, each with its head and its declarations so far
    for text, end in re.findall(r"([^{};]*)([{};])", bare):
        text = " ".join(text.split())
        features = set()
        if end == "{" or text.startswith("@"):
            features = lacking_in_head(text, [head for head, _ in blocks])
        elif text:
            features = lacking_in_declaration(text, blocks[-1][1])
            blocks[-1][1].append(text)
        asked_for = set().union(*(supported_within(head) for head, _ in blocks))
        yield from ((feature, text) for feature in sorted(features - asked_for))
        if end == "{":
            blocks.append((text, []))
        elif end == "}":
            yield from unprefixed(blocks.pop()[1])


def lacking_in_head(head, enclosing):
    if head.startswith(("@media", "@import")):
        features = found(QUERIES, head)
    else:
        features = found(AT_RULES if head.startswith("@") else SELECTORS, head)
    is_nested = any(not outer.startswith("@") for outer in enclosing)
    return features | ({"nesting"} if is_nested else set())


def lacking_in_declaration(declaration, earlier):
    name = property_of(declaration)
    # A custom property, or a value with var(), is accepted unread and so displaces its fallback.
    can_fall_back = not name.startswith("--") and "var(" not in declaration
    has_fallback = any(property_of(each) == name and not found(VALUES, each) for each in earlier)
    return found(PROPERTIES if can_fall_back and has_fallback else PROPERTIES | VALUES, declaration)


def property_of(declaration):
    return declaration.partition(":")[0].strip()


def supported_within(head):
    is_asking = head.startswith("@supports") and not re.search(r"(?<!:)\bnot\b", head)
    return found(SELECTORS | PROPERTIES | VALUES, head) if is_asking else set()


def unprefixed(declarations):
    names = [property_of(declaration) for declaration in declarations]
    for name, declaration in zip(names, declarations, strict=True):
        if re.fullmatch(NEEDS_A_PREFIX, name) and f"-webkit-{name}" not in names:
            yield f"no -webkit-{name}", declaration


def lacking_in_script(source):
    """Yields each feature with the line or the string that uses it."""
    code = JS_TOKEN.sub(lambda token: "" if token["comment"] else token[0], source)
    for line in code.splitlines():
        yield from ((feature, line.strip()) for feature in sorted(found(SCRIPTS, line)))
    for string in filter(None, (token["string"] for token in JS_TOKEN.finditer(source))):
        # "socket:open" is the name of an event.
        if not re.fullmatch(r".(?!details|dialog)\w+:open.", string):
            features = found(SELECTORS | QUERIES | VALUES, string)
            yield from ((feature, string) for feature in sorted(features))
    yield from top_level_awaits(JS_TOKEN.sub("", source))


def top_level_awaits(code):
    statements = [""]  # the unfinished one at each depth of braces
    for piece in re.split(r"(\}\n|[{};]|\bawait\b)", code):
        if piece == "await" and not re.search(r"\basync\b", " ".join(statements)):
            yield "top-level await", " ".join(f"{statements[-1]} await …".split())
        if piece == "{":
            statements.append("")
        elif piece.startswith("}"):
            statements.pop()
        else:
            statements[-1] += piece
        if piece in (";", "}\n"):
            statements[-1] = ""


def complaints(pattern, check):
    paths = sorted(STATIC.rglob(pattern))
    assert paths
    return "\n".join(
        f"{path.name}: {feature} in {text}"
        for path in paths
        for feature, text in check(path.read_text("utf-8"))
    )


@pytest.mark.parametrize(
    ("pattern", "check"),
    [("*.css", lacking_in_stylesheet), ("*.js", lacking_in_script)],
    ids=["stylesheets", "scripts"],
)
def test_our_files_use_nothing_that_the_oldest_browsers_lack(pattern, check):
    if lacking := complaints(pattern, check):
        pytest.fail(f"Safari 15.4 or Chromium 87 lacks these:\n{lacking}", pytrace=False)


@pytest.mark.parametrize(
    ("feature", "source"),
    [
        (":has()", "a:has(b) { top: 0 }"),
        (":is()", "@media print { :is(a, b) { top: 0 } }"),
        (":where()", ":where(a) { top: 0 }"),
        (":not() of several", "a:not(.b, .c) { top: 0 }"),
        (":not() of several", "a:not([b] c) { top: 0 }"),
        (":nth-child(of)", "a:nth-child(2 of .b) { top: 0 }"),
        ("a new pseudo-class", "dialog:modal { top: 0 }"),
        ("a range media query", "@media (width >= 60rem) { a { top: 0 } }"),
        ("a range media query", "@media (30rem < height) { a { top: 0 } }"),
        ("a container query", "@container (min-width: 9rem) { a { top: 0 } }"),
        ("a container query", "a { container-type: size }"),
        ("a container unit", "a { width: 10cqw }"),
        ("a new at-rule", "@layer base, cards;"),
        ("aspect-ratio", "a { aspect-ratio: 2 / 3 }"),
        ("aspect-ratio", "@supports (display: grid) { a { aspect-ratio: 1 } }"),
        ("aspect-ratio", "@supports not (aspect-ratio: 1) { a { aspect-ratio: 1 } }"),
        ("an individual transform", "a { translate: 0 1px }"),
        ("an individual transform", "a { rotate: 5deg; }"),
        ("an individual transform", "@keyframes pop { to { scale: 2 } }"),
        ("a motion path", "a { offset-path: circle() }"),
        ("color-mix()", "a { color: color-mix(in srgb, red, blue) }"),
        ("a new colour", "a { color: oklch(70% 0.1 200) }"),
        ("a new function", "a { top: calc(sin(1deg) * 1px) }"),
        ("a new font unit", "a { height: 2lh }"),
        ("nesting", "a { top: 0; &:hover { top: 1px } }"),
        ("nesting", "a { b { top: 0 } }"),
        ("nesting", "a { @media print { top: 0 } }"),
        ("no -webkit-mask", "a { -webkit-mask: none } b { mask: url(b.svg) }"),
        ("no -webkit-mask-size", "a { -webkit-mask: none; mask-size: cover }"),
        ("no -webkit-user-select", "a { user-select: none }"),
        ("a new viewport unit", "a { height: 100dvh }"),
        ("a new viewport unit", "a { height: 100dvh; height: 100vh }"),
        ("a new viewport unit", "a { height: 100vh; min-height: 100svh }"),
        ("a new viewport unit", "a { --tall: 100vh; --tall: 100dvh }"),
        ("a new viewport unit", "a { height: 90vh; height: calc(100dvh - var(--bar)) }"),
        ("overflow: clip", "a { overflow-x: clip }"),
        ("subgrid", "a { grid-template-rows: subgrid }"),
    ],
)
def test_the_check_notices_in_a_stylesheet(feature, source):
    assert [name for name, _ in lacking_in_stylesheet(source)] == [feature]


@pytest.mark.parametrize(
    ("feature", "source"),
    [
        (":has()", 'one("#move:not(:has([data-locked]))");'),
        (":is()", "all(`${form} :is(a, b)`);"),
        (":where()", "link.matches(':where(a)');"),
        ("a new pseudo-class", 'one("dialog:open");'),
        ("a range media query", 'matchMedia("(width < 30rem)");'),
        ("top-level await", "const reply = await fetch(url);"),
        ("top-level await", "async function load() {\n}\nif (room) { await load(); }"),
        ("Array.at", 'const last = split("//").at(-1);'),
        ("a new array method", "cards.toSorted();"),
        ("a new set method", "mine.union(yours);"),
        ("a new static method", "Object.hasOwn(a, b);"),
        ("lookbehind", "text.split(/(?<=,)/);"),
        ("lookbehind", 'new RegExp("(?<!a)b");'),
        ("structuredClone", "const copy = structuredClone(draft);"),
        ("AbortSignal.timeout", "fetch(url, { signal: AbortSignal.timeout(9) });"),
        ("checkVisibility", "card.checkVisibility();"),
        ("requestIdleCallback", "requestIdleCallback(save);"),
        ("a new DOM method", "form.requestSubmit();"),
        ("a static block", "class A { static { start(); } }"),
        ("an individual transform", 'card.style.rotate = "5deg";'),
        ("an individual transform", "card.animate({ scale: [1, 2] });"),
    ],
)
def test_the_check_notices_in_a_script(feature, source):
    assert [name for name, _ in lacking_in_script(source)] == [feature]


def test_the_check_lets_old_forms_fallbacks_and_comments_pass_in_a_stylesheet():
    source = """
        /* Not :has(), nor aspect-ratio: 1; */
        @import "cards.css";
        a:not(.b):not([c="d, e"]), a > b { content: "} :is("; --scale: 2; }
        a { height: 100vh; height: 100dvh; transform: translate(1px) scale(2); }
        a { mask: url(data:image/png;base64,1lh); -webkit-mask: url("a.svg"); }
        @media (min-width: 60rem) and (min-aspect-ratio: 1/1) { a > b { inset: 0; } }
        @keyframes pop { from { opacity: 0; } }
        @supports (height: 1dvh) { :root { --tall: 100dvh; } }
        @supports selector(:has(a)) { a:has(b) { top: 0; } }
    """
    assert list(lacking_in_stylesheet(source)) == []


def test_the_check_lets_old_forms_guards_and_comments_pass_in_a_script():
    source = """
        // Not cards.at(-1), nor ":has(a)".
        const quote = /["{]/, half = width / 2, named = /(?<card>1)/;
        on("socket:open", async ({ detail }) => { if (detail) { await load(`${detail}`); } });
        const later = async () => await load("await");
        if (width < 300) card.checkVisibility?.();
    """
    assert list(lacking_in_script(source)) == []
