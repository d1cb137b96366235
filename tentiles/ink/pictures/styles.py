"""Each element's properties: from its attributes, the style sheets and its parent."""

import re
from collections.abc import Collection, Iterator
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from .refusals import MOST_RULES, effect, outside, require_at_most, unreadable

Properties = dict[str, str]

_INHERITED = {
    "clip-rule": "nonzero",
    "color": "black",
    "fill": "black",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "font": "normal",
    "font-size": "16",
    "font-size-adjust": "none",
    "letter-spacing": "normal",
    "marker-start": "none",
    "marker-mid": "none",
    "marker-end": "none",
    "paint-order": "normal",
    "stroke": "none",
    "stroke-dasharray": "none",
    "stroke-dashoffset": "0",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "visibility": "visible",
    "word-spacing": "normal",
    "writing-mode": "horizontal-tb",
}
_OWN = {
    "baseline-shift": "baseline",
    "clip-path": "none",
    "display": "inline",
    "filter": "none",
    "inline-size": "auto",
    "mask": "none",
    "mask-type": "luminance",
    "opacity": "1",
    "overflow": "hidden",
    "shape-inside": "none",
    "transform-origin": "0 0",
    "vector-effect": "none",
}
DEFAULTS: Properties = _INHERITED | _OWN
MARKERS = ("marker-start", "marker-mid", "marker-end")

# CSS that moves or reshapes things in a browser, and not in every drawing program.
_DISPUTED = re.compile(
    r"(-webkit-)?(transform|translate|rotate|scale|mask-image|animation(-name)?)"
    r"|all|offset(-path)?|transform-box|zoom|d|[cr]?[xy]|r"
)
_HARMLESS = ("none", "view-box", "rotate(360deg)")  # Iconify writes the last
_MOST_SELECTOR_PARTS = 4  # each part multiplies the time to match


class Cascade:
    """The cascade of one document."""

    def __init__(self, root: Element) -> None:
        self._matcher = cssselect2.Matcher()
        self._selectors = 0
        for sheet in root.iter("style"):
            if _applies(sheet.get("media", "")):
                self._add(tinycss2.parse_stylesheet(sheet.text or "", True, True))
        wrapped = cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
        self._wrappers = {wrapper.etree_element: wrapper for wrapper in wrapped}
        self._declared: dict[Element, Properties] = {}

    def of(self, element: Element, parent: Properties) -> Properties:
        """The element's properties, where it is drawn within something styled as `parent`."""
        if element not in self._declared:
            self._declared[element] = self._cascade(element)
        style = {name: parent[name] for name in _INHERITED} | _OWN
        for name, value in self._declared[element].items():
            if value == "inherit" or (name, value) == ("color", "currentcolor"):
                style[name] = parent.get(name, "none")
            elif value == "initial":
                style[name] = DEFAULTS.get(name, "none")
            elif value != "unset":
                style[name] = value
        return style

    def inherited_by(self, element: Element) -> Properties:
        """The element's properties where it stands in the file."""
        style = DEFAULTS
        for ancestor in self._wrappers[element].ancestors:
            style = self.of(ancestor.etree_element, style)
        return self.of(element, style)

    def _add(self, rules: list[Any]) -> None:
        for rule in rules:
            if rule.type == "error":
                raise unreadable("the style sheet", rule.message)
            prelude = tinycss2.serialize(rule.prelude).strip()
            if rule.type == "qualified-rule":
                self._add_rule(prelude, _declarations(rule.content))
            elif rule.lower_at_keyword == "import":
                raise outside(prelude)
            elif rule.lower_at_keyword == "media":
                if _applies(prelude):
                    self._add(tinycss2.parse_rule_list(rule.content or [], True, True))
            elif rule.lower_at_keyword not in ("font-face", "charset", "keyframes"):
                raise unreadable("a style rule", f"@{rule.at_keyword}")

    def _add_rule(self, selectors: str, declarations: list[Any]) -> None:
        self._selectors += 1 + selectors.count(",")
        require_at_most(self._selectors, MOST_RULES, "style rules")
        for selector in selectors.split(","):
            if len(re.findall(r"[^\s>+~(]+", selector)) > _MOST_SELECTOR_PARTS:
                raise unreadable("a style rule", selector)
        try:
            compiled = cssselect2.compile_selector_list(selectors)
        except cssselect2.SelectorError:
            raise unreadable("a style rule", selectors) from None
        for selector in compiled:
            if not selector.pseudo_element:
                self._matcher.add_selector(selector, declarations)

    def _cascade(self, element: Element) -> Properties:
        declared = {
            name: _normal(value)
            for name, value in element.attrib.items()
            if name in DEFAULTS and value.strip()
        }
        declarations = []
        for *_, matched in self._matcher.match(self._wrappers[element]):
            declarations += matched
        declarations += _declarations(element.get("style", ""))
        for declaration in sorted(declarations, key=lambda declaration: declaration.important):
            declared.update(_settings(declaration))
        return declared


def keyword(style: Properties, name: str, choices: Collection[str]) -> str:
    """The property `name`, which must be one of the choices."""
    if style[name] not in choices:
        raise unreadable(name, style[name])
    return style[name]


def require_no_effect(tag: str, style: Properties) -> None:
    """Refuse an element that is drawn with an effect which has no outline."""
    if style["filter"] != "none":
        raise effect("a filter, such as a blur or a shadow", "Remove the filter")
    if style.get("mix-blend-mode", "normal") != "normal":
        raise effect("a blend mode", "Set the blend mode to Normal")
    if style["transform-origin"].replace("px", "") != "0 0":
        raise unreadable("transform-origin", style["transform-origin"])
    for name, value in style.items():
        is_size = name in ("width", "height") and tag in ("rect", "use", "symbol")
        if (is_size or _DISPUTED.fullmatch(name)) and value not in _HARMLESS:
            raise unreadable(f"the style {name}", value)


def _applies(media: str) -> bool:
    """The picture is taken as a light screen shows it."""
    query = "".join(media.lower().split())
    if query in ("", "all", "screen", "(prefers-color-scheme:light)"):
        return True
    if query in ("print", "(prefers-color-scheme:dark)"):
        return False
    raise unreadable("a style rule", f"@media {media}")


def _declarations(content: Any) -> list[Any]:
    parsed = tinycss2.parse_blocks_contents(content, True, True)
    for node in parsed:
        if node.type in ("qualified-rule", "at-rule"):
            raise unreadable("a style rule", node.serialize())
    return [node for node in parsed if node.type == "declaration"]


def _settings(declaration: Any) -> Iterator[tuple[str, str]]:
    tokens = [token for token in declaration.value if token.type != "comment"]
    value = _normal(tinycss2.serialize(tokens))
    names = MARKERS if declaration.lower_name == "marker" else (declaration.lower_name,)
    if value:
        yield from ((name, value) for name in names)


def _normal(value: str) -> str:
    """Keywords are the same in any case, but the name in a `url()` is not."""
    if "url(" in value.lower():
        return value.strip()
    return value.strip().lower()
