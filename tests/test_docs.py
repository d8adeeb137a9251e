"""The manual names only what exists."""

import re
import shlex
from functools import cache
from importlib.util import find_spec

import pytest
from django.core.management import get_commands, load_command_class

from tests.harness.processes import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
APPS = ("api", "config", "exchange", "hall", "play", "results", "scoring", "seeding", "tournaments")
FOLDERS = (*APPS, "benchmarks", "bundle", "docs", "drills", "static", "templates", "tests")
#: For an organiser, and so their bold words are what a page says.
GUIDES = [page for page in PAGES if page.stem not in ("README", "architecture")]


def prose(page):
    return " ".join(re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL).split())


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@cache
def product_text():
    patterns = ["templates/**/*.html", "static/js/**/*.js", *(f"{app}/**/*.py" for app in APPS)]
    return " ".join(path.read_text("utf-8") for each in patterns for path in ROOT.glob(each)).lower()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_and_paths_lead_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    paths = re.findall(rf"`((?:{'|'.join(FOLDERS)})/[\w./-]*)`", prose(page))
    broken += [path for path in paths if not (ROOT / path).exists()]
    assert broken == []


def test_each_command_is_one_that_a_clone_understands():
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    assert "python -m" not in text, "A clone has its packages only through run.py."
    commands = [shlex.split(each) for each in re.findall(r"python3 run\.py([^`#)\n]*)", text)]
    assert len(commands) > 30
    for words in commands:
        name, *options = words if words and not words[0].startswith("--") else ["serve", *words]
        if name == "-m":
            assert find_spec(options[0].removesuffix(".NAME")), words
        elif name not in ("test", "help", "bundle"):
            parser = load_command_class(get_commands()[name], name).create_parser("run.py", name)
            parser.parse_args(options)


def test_the_readme_leads_to_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name}" not in prose(PAGES[0])] == []


def test_each_button_that_a_guide_names_is_in_the_product():
    """Bold that ends in a full stop is a paragraph's heading."""
    named = [(page.stem, each) for page in GUIDES for each in re.findall(r"\*\*(.+?)\*\*", prose(page))]
    assert len(named) > 50
    assert [each for each in named if each[1][-1] != "." and each[1].lower() not in product_text()] == []
