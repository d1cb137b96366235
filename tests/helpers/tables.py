"""The pieces that the real command makes of a table."""

import csv

from support import cli, manifest_of


def pieces_in(folder):
    """The rows of a built folder's table, each with the count that the folder's plates hold."""
    printed = {}
    for plate in manifest_of(folder)["plates"]:
        for name, count in plate["pieces"].items():
            printed[name] = printed.get(name, 0) + count * plate["copies"]
    [copy] = [name for name in manifest_of(folder)["files"] if name.startswith("table/")]
    with (folder / copy).open(encoding="utf-8-sig", newline="") as stream:
        lines = list(csv.DictReader(stream))
    rows = [{column: cell.removeprefix("'") for column, cell in line.items()} for line in lines]
    rows = [row for row in rows if row["count"] != "0"]
    rows = [row | {"count": printed.pop(f"piece {row['name']}")} for row in rows]
    assert not printed
    return rows


def counts_in(folder):
    """How many pieces show each text."""
    return {row["text"]: row["count"] for row in pieces_in(folder)}


def build(source, folder, *flags):
    """Gives the print card, which has the notices. The pieces are large enough for a word."""
    run = cli("build", source, "--out", folder, "--size", "30", *flags)
    assert run.returncode == 0, run.stderr
    return (folder / "PRINT.md").read_text("utf-8").replace("\\", "")


def refusal(source, folder, *flags):
    run = cli("build", source, "--out", folder, *flags)
    assert run.returncode == 2, run.stdout
    assert not folder.exists()
    return run.stderr
