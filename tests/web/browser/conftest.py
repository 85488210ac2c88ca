import shutil
import tempfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import model_servers
from tests.support.edgar import fake_edgar
from tests.support.site import (
    file_hostile,
    free_port,
    running,
)
from tieout.db import Database
from tieout.demo import market

PATIENCE = 120_000


def quoting_with_markup(prompt):
    """A model that copies each passage and adds markup of its own."""
    passages = model_servers.passages_in(prompt).items()
    return model_servers.claims(*((f"<u>{text}</u>", number) for number, text in passages))


@pytest.fixture(scope="package")
def system(researched):
    url = researched()
    with fake_edgar() as edgar, tempfile.TemporaryDirectory() as home, closing(Database(url)) as db:
        edgar.file_sample()
        file_hostile(edgar)
        variables = edgar.env | {"TIEOUT_HOME": home, "TIEOUT_DATABASE_URL": url}
        with model_servers.lm_studio() as server:
            server.answer = quoting_with_markup
            model = {"OPENAI_API_HOST": server.url}
            with running("research", "SPD", **variables, **model) as research:
                assert research.process.wait() == 0, research.output()
        db.run(market.switch_on_and_feed)
        with running("up", "--port", free_port(), **variables) as up:
            yield SimpleNamespace(link=up.link(), edgar=edgar, db=db, home=Path(home))


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        installed = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=installed)


@pytest.fixture
def page(browser, system):
    """Signed in by the printed link. Any console error or outside request fails the test."""
    site = system.link.partition("/signin")[0]
    faults = []
    with browser.new_context(base_url=site) as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith(site) or faults.append(sent.url))
        page.goto(system.link)
        yield page
    assert faults == []


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    return page
