#!/usr/bin/env python3
"""Drives the real sandbox window under Xvfb, and checks the worlds that it saves.

Needs xvfb, xdotool and Mesa's OpenGL. Usage: drive_window.py [--profile dev] [--pictures FOLDER]
"""

import argparse
import json
import os
import re
import select
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Point = tuple[float, float]
Body = dict[str, Any]

ROOT = Path(__file__).resolve().parents[3]
PATIENCE = 60.0  # seconds
# In a window of 1280x800, this view has 32 pixels to a metre and its origin at this pixel.
SCENE = {
    "view": {"left": -10, "right": 10, "bottom": -2, "top": 20.4375},
    "bodies": [{"name": "floor", "kind": "static", "position": [0, -1], "shapes": [{"type": "box", "size": [60, 2]}]}],
}
PIXELS_PER_METRE = 32
ORIGIN = (689, 702)


@contextmanager
def running(command: list[Any], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def next_line(process: subprocess.Popen[bytes]) -> str:
    assert process.stdout and select.select([process.stdout], [], [], PATIENCE)[0], f"{process.args} says nothing"
    return process.stdout.readline().decode().strip()


class Window:
    """An open sandbox. Points are in the world of SCENE."""

    def __init__(self, process: subprocess.Popen[bytes], programs: Path, folder: Path) -> None:
        self.process, self.programs, self.folder = process, programs, folder
        self.id = self.xdotool("search", "--sync", "--onlyvisible", "--name", "kerf2d sandbox").split()[0]
        self.xdotool("windowfocus", "--sync", self.id)

    def xdotool(self, *words: str) -> str:
        return subprocess.check_output(["xdotool", *words], text=True, timeout=PATIENCE)

    def keys(self, *keys: str) -> None:
        self.xdotool("key", *keys)

    def move(self, point: Point) -> None:
        x, y = ORIGIN[0] + PIXELS_PER_METRE * point[0], ORIGIN[1] - PIXELS_PER_METRE * point[1]
        self.xdotool("mousemove", "--window", self.id, str(round(x)), str(round(y)))

    def hold(self, start: Point, end: Point) -> None:
        self.move(start)
        self.xdotool("mousedown", "1")
        for i in range(1, 11):
            self.move((start[0] + (end[0] - start[0]) * i / 10, start[1] + (end[1] - start[1]) * i / 10))

    def release(self) -> None:
        self.xdotool("mouseup", "1")

    def step(self, count: int) -> None:
        """Single steps give the same result on a machine of any speed."""
        self.keys("--delay", "2", *["n"] * count)

    def saved_lines(self) -> list[Body]:
        """Saves the world, and has the runner report on it. Gives the drawn bodies from left to right."""
        self.keys("s")
        step = re.findall(r"step (\d+)", next_line(self.process))[0]
        command = [self.programs / "kerf2d-run", "scene.json", "--load", "sandbox.kerf", "--steps", step, "--json"]
        bodies = json.loads(subprocess.check_output(command, cwd=self.folder))["frames"][-1]["bodies"]
        return sorted((body for body in bodies if body["name"] == "line"), key=lambda body: body["center"][0])

    def photograph(self, destination: Path) -> None:
        self.keys("p")
        shutil.move(self.folder / next_line(self.process).removeprefix("Wrote "), destination)


@contextmanager
def sandbox(programs: Path, scene: str) -> Iterator[Window]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "scene.json").write_text(json.dumps(SCENE))
        with running([programs / "kerf2d-sandbox", scene], cwd=folder) as process:
            yield Window(process, programs, Path(folder))


def check(what: str, holds: bool, seen: object) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {what}\n{seen}")
    print(f"ok: {what}")


def is_near(body: Body, point: Point) -> bool:
    return abs(body["center"][0] - point[0]) < 0.2 and abs(body["center"][1] - point[1]) < 0.2


def play(window: Window) -> None:
    window.keys("space", "1")
    window.hold((-4, 3), (4, 3))
    window.step(30)
    window.release()
    drawn = window.saved_lines()
    check("ink stays where it is drawn", len(drawn) == 1 and is_near(drawn[0], (0, 3)), drawn)

    window.step(90)
    fallen = window.saved_lines()
    check("it falls once it is released", is_near(fallen[0], (0, 0.19)), fallen)

    window.keys("7")
    window.hold((2, 2), (2, -1))
    window.release()
    cut = window.saved_lines()
    check("a swipe cuts it in two", len(cut) == 2 and is_near(cut[1], (3.1, 0.19)), cut)
    check("the pieces weigh what it did", abs(sum(piece["mass"] for piece in cut) / drawn[0]["mass"] - 1) < 1e-3, cut)

    window.keys("5")
    window.hold((3.1, 0.19), (8, 6))
    window.step(90)
    window.release()
    dragged = window.saved_lines()
    check("a piece is dragged away", is_near(dragged[1], (8, 6)), dragged)

    for what, earlier in [("the drag", cut), ("the cut", fallen), ("the drawing", [])]:
        window.keys("z")
        now = window.saved_lines()
        check(f"undo takes back {what}", now == earlier, now)


def check_without_a_display(programs: Path) -> None:
    bare = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
    done = subprocess.run([programs / "kerf2d-sandbox"], env=bare, capture_output=True, text=True, timeout=PATIENCE)
    check("without a display it points to the runner", done.returncode == 2 and "kerf2d-run" in done.stderr, done)


def photograph_gallery(programs: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    usage = subprocess.check_output([programs / "kerf2d-sandbox", "--help"], text=True)
    for name in usage.split("one of:")[1].replace(",", " ").split():
        with sandbox(programs, name) as window:
            window.move((3, 10))
            time.sleep(3)
            window.photograph(folder / f"{name}.png")


def build(profile: str) -> Path:
    command = ["cargo", "build", "--profile", profile, "-p", "kerf2d-sandbox", "-p", "kerf2d-run"]
    messages = subprocess.check_output([*command, "--message-format=json-render-diagnostics"], cwd=ROOT, text=True)
    return Path(next(path for line in messages.splitlines() if (path := json.loads(line).get("executable")))).parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", default="release", help="the cargo profile to build with")
    parser.add_argument("--pictures", type=Path, help="also write a screenshot of each gallery scene to this folder")
    arguments = parser.parse_args()
    programs = build(arguments.profile)
    check_without_a_display(programs)
    with running(["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x800x24"]) as server:
        os.environ["DISPLAY"] = f":{next_line(server)}"
        with sandbox(programs, "scene.json") as window:
            play(window)
        if arguments.pictures:
            photograph_gallery(programs, arguments.pictures)


if __name__ == "__main__":
    main()
