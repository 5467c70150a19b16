import shutil

import pytest

_PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
_DESKTOP = {"viewport": {"width": 1280, "height": 800}}
_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="package")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_OFFLINE)


@pytest.fixture
def show(browser, folder):
    """Save a drawing and open it from disk. Any error or request fails the test."""
    contexts, faults = [], []

    def open_page(drawing, phone=True, before="", **options):
        (path,) = drawing.save(folder / f"{len(contexts)}.html")
        contexts.append(browser.new_context(**(_PHONE if phone else _DESKTOP), **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda asked: asked.is_navigation_request() or faults.append(asked.url))
        page.add_init_script(before)
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
