"""Uses the web build as people would, in headless Chromium, with everything on loopback.

Usage: browser.py TOUCHLINE WEB FOLDER. The native program serves the build. Screenshots go in
the folder, and the figures are printed.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

PATIENCE_MS = 120_000
# A host on a club's network is no secure origin, as loopback is, so one job knows it by a name.
OPTIONS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--no-proxy-server",
    "--host-resolver-rules=MAP club.test 127.0.0.1",
]
# A pad that a job can press, and a list of the page's loudspeakers.
DEVICES = """
    const buttons = Array.from({length: 17}, () => ({pressed: false, touched: false, value: 0}));
    window.pad = {id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons};
    navigator.getGamepads = () => window.isPluggedIn ? [structuredClone(pad)] : [];
    window.speakers = [];
    window.AudioContext = class extends AudioContext {
        constructor(...options) { super(...options); speakers.push(this); }
    };
"""
FRAMES = """count => new Promise(done => {
    const next = () => count-- > 0 ? requestAnimationFrame(next) : done();
    next();
})"""
# The longest that a timer is kept waiting while nothing is drawn, over some seconds.
LONGEST_STALL = """seconds => new Promise(done => {
    const [draw, frames, end] = [requestAnimationFrame, [], performance.now() + 1000 * seconds];
    window.requestAnimationFrame = frame => frames.push(frame);
    let [last, longest] = [Infinity, 0];
    const tick = () => {
        const now = performance.now();
        if (frames.length) [longest, last] = [Math.max(longest, now - last), now];
        if (now < end) return setTimeout(tick);
        window.requestAnimationFrame = draw;
        frames.forEach(frame => draw(frame));
        done(longest);
    };
    tick();
})"""


class Visit:
    """One person's page. It keeps every error that its console is given."""

    def __init__(self, browser: Browser, site: str, folder: Path, touch: bool) -> None:
        self.site, self.folder = site, folder
        self.errors: list[str] = []
        self.page: Page = browser.new_page(
            viewport={"width": 1000, "height": 630}, has_touch=touch
        )
        self.page.add_init_script(DEVICES)
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on(
            "console",
            lambda said: (
                self.errors.append(said.text)
                if said.type == "error" or "ERROR" in said.text
                else None
            ),
        )

    def open(self, query: str, title: str) -> None:
        self.page.goto(f"{self.site}/{query}")
        self.wait_for(title)

    def wait_for(self, title: str) -> None:
        is_there = "it => new RegExp(it).test(document.title) || /stopped|cannot/.test(loading.innerText)"
        self.page.wait_for_function(is_there, arg=title, polling=100)
        assert not self.errors, self.errors
        assert re.search(title, self.page.title()), self.page.inner_text("#loading")
        self.frames()

    def frames(self, count: int = 3) -> None:
        self.page.evaluate(FRAMES, count)

    def press(self, key: str, title: str = "") -> None:
        self.page.keyboard.press(key)
        self.wait_for(title)

    def swipe(self, *points: tuple[int, int]) -> None:
        finger = self.page.context.new_cdp_session(self.page)
        steps = [[{"x": x, "y": y}] for x, y in points]
        for place, touches in enumerate([*steps, []]):
            kind = "touchMove" if place else "touchStart"
            event = {"type": kind if touches else "touchEnd", "touchPoints": touches}
            finger.send("Input.dispatchTouchEvent", event)
            self.frames(2)

    def tap(self, x: int, y: int, title: str = "") -> None:
        self.page.touchscreen.tap(x, y)
        self.wait_for(title)

    def files(self) -> list[str]:
        paths: list[str] = self.page.evaluate(
            "import('./platform.js').then(it => it.storedPaths())"
        )
        return paths

    def shoot(self, name: str) -> None:
        self.page.screenshot(path=self.folder / f"{name}.png")


def play_a_match(visit: Visit) -> None:
    visit.open("index.html?seed=6", "Home")
    visit.shoot("home")
    for step in [
        "isPluggedIn = true",
        "pad.buttons[0].pressed = true",
        "isPluggedIn = false",
    ]:
        visit.page.evaluate(f"window.{step}")
        visit.frames()
    visit.wait_for("ready")
    visit.press("Enter", r"00:0[1-9]|00:[1-5]")
    visit.page.keyboard.down("Space")
    while "kicks: 0" in visit.page.title():
        visit.press("j")
    visit.page.keyboard.up("Space")
    visit.wait_for(r"00:[1-5]\d|0[1-9]:")
    visit.shoot("match")
    assert visit.page.evaluate("speakers.some(it => it.currentTime > 1)")
    visit.wait_for(r"00:[2-5]\d|0[1-9]:")
    assert any(it.endswith(".tlr") for it in visit.files())


def draw_a_drill(visit: Visit) -> None:
    visit.open("index.html", "Home")
    visit.press("c", "Drills")
    visit.press("n", "New drill")
    for tool, points in DRAWING:
        visit.tap(*tool)
        # On a busy machine a finger that stays for a few frames is a long press.
        if len(points) == 1:
            visit.tap(*points[0])
        else:
            visit.swipe(*points)
    visit.press("Control+s")
    visit.page.keyboard.press("F6")
    visit.frames(2)
    stall = visit.page.evaluate(LONGEST_STALL, 3)
    print(f"A preview holds the page for {stall:.0f} ms at most")
    visit.wait_for("succeed")
    visit.shoot("editor")
    visit.open("index.html", "Home")
    assert "files/config/drills/new-drill.ron" in visit.files()
    visit.press("c", "Drills")
    visit.shoot("drills")
    visit.page.get_by_role("button", name="Your files").click()
    with visit.page.expect_download() as saved:
        visit.page.get_by_role("button", name="config/drills/new-drill.ron").click()
    assert "Run(" in Path(saved.value.path()).read_text()
    visit.open("index.html?drill=new-drill", "ready")
    visit.press("Enter", "playing|ended")


def open_a_recording(visit: Visit) -> None:
    visit.open("index.html", "Home")
    with visit.page.expect_file_chooser() as chooser:
        visit.page.get_by_role("button", name="Open files").click()
    chooser.value.set_files("tests/samples/v1/match.tlr")
    visit.wait_for("paused")
    visit.shoot("replay")


def answer_a_test(visit: Visit) -> None:
    visit.open("index.html?test=offside&seed=4&questions=1&name=Ann", "ready")
    visit.tap(*SHOW_IT, "your answer")
    visit.shoot("question")
    visit.tap(*FIRST_ANSWER, "(right|wrong)$")
    visit.shoot("answer")
    assert any(it.endswith(".tlq") for it in visit.files())


def join_the_host(visit: Visit) -> None:
    visit.site = visit.site.replace("127.0.0.1", "club.test")
    visit.open("", "Together")
    visit.page.mouse.move(*CODE_FIELD)
    visit.frames()
    visit.page.mouse.click(*CODE_FIELD)
    visit.frames()
    visit.page.keyboard.type("135790", delay=150)
    visit.frames()
    visit.shoot("joining")
    visit.press("Enter", "lobby")
    visit.press("t", "1 seated")
    visit.press("Enter", "playing")
    visit.shoot("guest")
    visit.wait_for("ended")
    visit.page.wait_for_timeout(8000)
    visit.shoot("debrief")


# Each tool's button, and where the finger then goes.
DRAWING = [
    ((45, 83), [(420, 300)]),
    ((45, 112), [(540, 380)]),
    ((45, 170), [(420, 300), (470, 320), (520, 330)]),
]
SHOW_IT, FIRST_ANSWER, CODE_FIELD = (90, 566), (240, 340), (520, 380)


def main(touchline: str, web: Path, folder: Path, only: list[str]) -> None:
    loaded = [
        "index.html",
        "page.js",
        "platform.js",
        "touchline.js",
        "touchline.wasm.gz",
    ]
    megabytes = sum((web / it).stat().st_size for it in loaded) / 1e6
    print(f"The page loads {megabytes:.1f} MB")
    assert megabytes < 15
    hosting = (
        "host --no-window --scenario pressing-pair --listen 127.0.0.1:0 --code 135790"
    )
    with (
        tempfile.TemporaryDirectory() as data,
        subprocess.Popen(
            [touchline, "--data", data, *hosting.split(), "--web", web],
            stdout=subprocess.PIPE,
            text=True,
        ) as host,
        sync_playwright() as playwright,
    ):
        try:
            assert host.stdout
            site = f"http://{host.stdout.readline().split()[2]}"
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=OPTIONS
            )
            jobs = [
                play_a_match,
                draw_a_drill,
                open_a_recording,
                answer_a_test,
                join_the_host,
            ]
            for job in (it for it in jobs if not only or it.__name__ in only):
                visit = Visit(
                    browser, site, folder, touch=job in (answer_a_test, draw_a_drill)
                )
                try:
                    job(visit)
                except Exception:
                    print(visit.page.title(), visit.errors)
                    visit.shoot("failure")
                    raise
                assert not visit.errors, visit.errors
                visit.page.context.close()
                print(f"{job.__name__}: done", flush=True)
            page = browser.new_page()
            page.goto(f"{site}/index.html?benchmark")
            said = page.get_by_text("times real time").inner_text(timeout=PATIENCE_MS)
            print(said.removesuffix("Start afresh"))
            assert int(re.findall(r"\d+", said)[0]) >= 200
        finally:
            host.terminate()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]), sys.argv[4:])
