"""The manual's pages, and the commands and links in them, as a Markdown parser finds them."""

import re
import shlex

from markdown_it import MarkdownIt
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
_COMMAND = re.compile(r"(tentiles|(python3?|py) \S+|pip install) \S")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def tokens_of(page):
    """Blocks, each followed by what is inside it."""
    for token in MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8")):
        yield token
        yield from token.children or ()


def blocks_of(page, language):
    return [
        token.content
        for token in tokens_of(page)
        if token.type == "fence" and token.info == language
    ]


def spans_of(page):
    return [token.content for token in tokens_of(page) if token.type == "code_inline"]


def commands_of(page):
    """The words of each line of each `sh` block, and of each command within a sentence."""
    lines = [line for block in blocks_of(page, "sh") for line in block.splitlines()]
    # "tentiles slice" alone in a sentence is that command's name.
    lines += [
        span
        for span in spans_of(page)
        if _COMMAND.match(span) and not re.fullmatch(r"tentiles \w+", span)
    ]
    return [words for line in dict.fromkeys(lines) if (words := shlex.split(line, comments=True))]


def links_of(page):
    """Those within the project, pictures too: each as its file and its anchor."""
    for token in tokens_of(page):
        target = token.attrs.get("href") or token.attrs.get("src")
        if target and not target.startswith("https://"):
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors_of(page):
    """Of its headings, as GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
