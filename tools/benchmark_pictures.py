"""The CPU time that a picture costs, and a table of 200 pictures against one of 200 texts.

python tools/benchmark_pictures.py [--tables]

A picture's time is that of reading, tracing, fitting and judging it for a 25 mm round token, with
no cache. The tables are built whole, each with an empty cache; their times need Linux or a Mac.
"""

import io
import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import resvg_py
from PIL import Image

from tentiles import Circle, Design, Picture, Piece
from tentiles.design.compiler import drawn_fronts
from tentiles.ink.pictures.packaged import Packaged, everything

OF_EACH_KIND = 30
MOST_SECONDS = 0.2
WORDS = "Iron Swift Old Red Wild Dark Holy Lone Grey Bold Wolf Mage King Elf Bard"


def sample(count: int, *, of_emoji: bool, seed: int = 0) -> list[Packaged]:
    pictures = [picture for picture in everything() if picture.is_emoji == of_emoji]
    return random.Random(seed).sample(pictures, count)


def as_bitmap(picture: Packaged, path: Path) -> str:
    png = resvg_py.svg_to_bytes(picture.svg.decode(), width=1000, background="white")
    Image.open(io.BytesIO(png)).convert("RGB").save(path)
    return str(path)


def seconds_for(picture: str) -> float:
    design = Design(pieces=[Piece("token", Circle(25), front=Picture(picture), colour="white")])
    start = time.process_time()
    drawn_fronts(design)
    return time.process_time() - start


def table_seconds(table: str, folder: Path) -> tuple[float, float]:
    """The CPU time and the wall time of a build."""
    folder.mkdir()
    (folder / "set.csv").write_text(table, "utf-8")
    command = [sys.executable, "-m", "tentiles", "build", "set.csv", "--size", "30"]
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}
    before = os.times()
    subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4]), after.elapsed - before.elapsed


def compare_tables(folder: Path) -> None:
    names = [" ".join(pair) for pair in itertools.permutations(WORDS.split(), 2)][:200]
    texts = table_seconds("\n".join(["text", *names]), folder / "texts")
    for kind, of_emoji in (("icons", False), ("emoji", True)):
        names = [picture.written for picture in sample(200, of_emoji=of_emoji)]
        rows = ["picture,colour", *(f"{name},white" for name in names)]
        cpu, wall = table_seconds("\n".join(rows), folder / kind)
        print(
            f"200 {kind}: {cpu:.1f} s of CPU time, {cpu / texts[0]:.1f} times that of 200 texts; "
            f"{wall / texts[1]:.1f} times by the clock"
        )


def main() -> int:
    seconds_for("🐝")  # imports, and the first blank
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        kinds = {
            "icon": [picture.written for picture in sample(OF_EACH_KIND, of_emoji=False)],
            "emoji": [picture.written for picture in sample(OF_EACH_KIND, of_emoji=True)],
        }
        for suffix in ("png", "jpg"):
            kinds[f"emoji as a 1000-pixel {suffix}"] = [
                as_bitmap(picture, folder / f"{picture.name}.{suffix}")
                for picture in sample(OF_EACH_KIND // 3, of_emoji=True, seed=1)
            ]
        means = []
        for kind, pictures in kinds.items():
            seconds = list(map(seconds_for, pictures))
            means.append(statistics.mean(seconds))
            print(f"{kind}: {means[-1]:.3f} s on average, at most {max(seconds):.3f} s", flush=True)
        if "--tables" in sys.argv:
            compare_tables(folder)
    return int(max(means) > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
