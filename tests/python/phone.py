"""Does a referee's pack as a trainee would, in headless Chromium at a phone's size.

Usage: phone.py PACK FOLDER NAME RULING..., with one ruling such as "Foul,Penalty,No card" for
each incident. It saves the answers and a screenshot in the folder, and prints the page's text.
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import Locator, sync_playwright

WIDTH, HEIGHT = 390, 844
PLAY_TO_THE_END = """video => new Promise((done, fail) => {
    video.onended = () => done(video.videoWidth > 0 && video.currentTime > 1);
    video.playbackRate = 4;
    video.play().catch(fail);
})"""


def answer(incident: Locator, ruling: str) -> None:
    videos = incident.locator("video").all()
    assert videos
    for video in videos:
        video.scroll_into_view_if_needed()
        assert video.evaluate(PLAY_TO_THE_END)
    for part, choice in zip(
        incident.locator("fieldset").all(), ruling.split(","), strict=True
    ):
        part.get_by_text(choice, exact=True).tap()
    for button in incident.get_by_role("button", name="Show the answer").all():
        button.tap()


def main(pack: Path, folder: Path, name: str, rulings: list[str]) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            viewport={"width": WIDTH, "height": HEIGHT},
            is_mobile=True,
            has_touch=True,
            offline=True,
        )
        faults: list[str] = []
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("console", lambda said: faults.append(said.text))
        page.goto((pack / "index.html").resolve().as_uri())
        for incident, ruling in zip(
            page.locator("section").all(), rulings, strict=True
        ):
            answer(incident, ruling)
        page.get_by_label("Your name").fill(name)
        with page.expect_download() as saved:
            page.get_by_role("button", name="Save my answers").tap()
        saved.value.save_as(folder / saved.value.suggested_filename)
        page.screenshot(path=folder / "phone.png", full_page=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= WIDTH
        assert not faults, faults
        print(page.inner_text("main"))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], sys.argv[4:])
