"""Finds what Safari 16.0 on iOS lacks, by MDN's compatibility data as Debian packages it.

A feature passes only if the data says that 16.0 has it, so one too new for the data fails too.
"""

import json
import re
from functools import cache
from pathlib import Path

import pytest
import tinycss2

DATA = Path("/usr/share/nodejs/@mdn/browser-compat-data/data.json")

# CSS that is far older than Safari 16, and that the data does not list under its own name.
OLD_FUNCTIONS = re.compile(
    r"var|env|repeat|minmax|fit-content|cubic-bezier|steps|blur|brightness|contrast|drop-shadow"
    r"|grayscale|saturate|opacity|(translate|rotate|scale|skew)([xyz]|3d)?|perspective"
)
OLD_PROPERTIES = re.compile(r"--.*|fill(-.*)?|stroke(-.*)?|text-anchor|dominant-baseline")
# Newer syntax that has no name to look up.
NEW_VALUES = re.compile(r"\b(safe|unsafe) |\(from |\(in |\blinear\(|allow-discrete")
NEW_SCRIPT = re.compile(r"\(\?<[=!]|\bstatic \{|\bwith \{|:popover-open|:user-(in)?valid")
NEW_HTML = re.compile(r"<search\b|<[^<>]*\s(popover\w*|commandfor|closedby)\b")

PLATFORM_NAMES = """Object.getOwnPropertyNames(window).flatMap((name) => {
  const value = Object.getOwnPropertyDescriptor(window, name).value;
  // The members of CSS are units, such as `turn`: words that scripts use for other things.
  const isClass = value && /^[A-Z]/.test(name) && name !== "CSS";
  const holders = isClass ? [value, value.prototype ?? {}] : [];
  return [name, ...holders.flatMap((holder) => Object.getOwnPropertyNames(holder))];
})"""


@cache
def data():
    if not DATA.exists():
        pytest.fail(f"{DATA} is missing: apt-get install node-mdn-browser-compat-data")
    return json.loads(DATA.read_text())


def is_supported(feature):
    statements = feature.get("__compat", {}).get("support", {}).get("safari_ios", [])
    for each in statements if isinstance(statements, list) else [statements]:
        since = str(each["version_added"]).lstrip("≤")
        if (
            since == "True" or (since[0].isdecimal() and float(since) <= 16)
        ) and not each.keys() & {"flags", "prefix", "version_removed", "alternative_name"}:
            return True
    return False


def supported_names(tree):
    names = set()
    for name, feature in tree.items():
        if name != "__compat":
            if is_supported(feature):
                names.add(re.sub(r"_static$", "", re.sub(r"(.*)_event$", r"on\1", name)))
            names |= supported_names(feature)
    return names


def has(group, name):
    return is_supported(data()["css"][group].get(name, {}))


def flatten(tokens):
    for token in tokens:
        yield token
        yield from flatten(getattr(token, "arguments", None) or getattr(token, "content", []))


def lacking_in_declaration(declaration):
    name, css = declaration.lower_name, data()["css"]
    feature = css["properties"].get(name, {})
    if not (is_supported(feature) or OLD_PROPERTIES.fullmatch(name) or name.startswith("-webkit-")):
        yield name
    value = tinycss2.serialize(declaration.value).strip()
    if NEW_VALUES.search(value) or (name == "text-decoration" and " " in value):
        yield f"{name}: {value}"
    for token in flatten(declaration.value):
        if token.type == "function":
            function = token.lower_name
            if not OLD_FUNCTIONS.fullmatch(function) and function not in css_types():
                yield f"{function}()"
        elif token.type == "dimension":
            unit = css["types"]["length"].get(token.lower_unit)
            if unit and not is_supported(unit):
                yield token.lower_unit
        elif token.type == "ident":
            keyword = feature.get(token.value)
            if keyword and not is_supported(keyword):
                yield f"{name}: {token.value}"


@cache
def css_types():
    return supported_names(data()["css"]["types"])


def lacking_in_rules(nodes, in_style_rule=False):
    declared = {node.lower_name for node in nodes if node.type == "declaration"}
    for node in nodes:
        if node.type == "declaration":
            if f"-webkit-{node.lower_name}" not in declared:
                yield from lacking_in_declaration(node)
            continue
        if node.type == "error":
            yield node.message
            continue
        if in_style_rule:
            yield "nesting"
        prelude = tinycss2.serialize(node.prelude)
        if node.type == "qualified-rule":
            pseudos = re.findall(r":([a-z][\w-]*)", prelude)
            yield from (f":{name}" for name in pseudos if not has("selectors", name))
        elif node.lower_at_keyword == "page" or not has("at-rules", node.lower_at_keyword):
            yield f"@{node.lower_at_keyword}"
        elif node.lower_at_keyword == "media":
            if re.search("[<>=]", prelude):
                yield "a range in @media"
            features = data()["css"]["at-rules"]["media"]
            names = re.findall(r"\((?:min-|max-)?([a-z-]+)", prelude)
            yield from (name for name in names if not is_supported(features.get(name, {})))
        yield from lacking_in_rules(parse(node.content or []), node.type == "qualified-rule")


def parse(css):
    return tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True)


def lacking_in_css(source):
    return set(lacking_in_rules(parse(source)))


def newer_names(page):
    """Every global and member that Chromium has and that nothing in Safari 16.0 is called."""
    old = supported_names(data()["api"]) | supported_names(data()["javascript"]["builtins"])
    return set(page.evaluate(PLATFORM_NAMES)) - old - {"prototype", "constructor"}


def lacking_in_script(source, newer):
    """Goes by names alone, so it misses a new method that shares its name with an old one."""
    code = re.sub(r"(?m)(^|\s)//.*|/\*[\s\S]*?\*/", "", source)
    syntax = {found[0] for found in NEW_SCRIPT.finditer(code)}
    code = re.sub(r'"[^"\n]*"|\b(dataset|style)\.\w+', "", code)
    used = re.findall(r"(?<=\.)\w+|\b[A-Z][a-z]\w+|\b\w+(?=\()", code)
    own = re.findall(r"(?:const|let|function|class) (\w+)|[{,]\s*(\w+)(?=[:,]| \})", code)
    return syntax | (set(used) & newer) - {name for names in own for name in names}


def lacking_in_html(source):
    return {found[1] or found[0] for found in NEW_HTML.finditer(source)}
