"""The page's printer: choosing it, what it rules out, and how to print on it."""

import json
import re
import subprocess
import sys

import pytest
from browser import (
    button,
    choose,
    command,
    download,
    drawn_width,
    field,
    message,
    opened,
    served,
    settled,
    unpacked,
    upload,
)
from homes import add_prusa
from page_fixtures import *  # noqa: F403
from playwright.sync_api import expect
from support import manifest_of

pytestmark = pytest.mark.browser


def test_a_printer_is_found_by_its_real_name(page):
    field(page, "printer").fill("a1 MINI")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(field(page, "printer")).to_have_value("Bambu Lab A1 mini")
    assert command(page) == "tentiles build --printer bambu-a1-mini"
    field(page, "printer").fill("Bambu A1")
    page.keyboard.press("Enter")
    assert command(page) == "tentiles build --printer bambu-a1"


def test_a_printer_that_is_not_listed_leads_to_its_bed_and_its_slicer(page):
    choose(page, "printer", "Prusa MINI")
    field(page, "printer").fill("Acme 3000")
    page.keyboard.press("Tab")
    expect(page.locator("#news")).to_contain_text("“Acme 3000” is not one printer of the list")
    assert command(page) == "tentiles build --printer prusa-mini"
    field(page, "printer").fill("Acme 3000")
    expect(page.get_by_role("listbox")).to_contain_text("Give the size of its bed, and your slicer")
    page.keyboard.press("Enter")
    expect(page.locator("#bed")).to_be_focused()
    page.keyboard.type("300x300")
    page.keyboard.press("Tab")
    page.keyboard.type("Cura")
    assert command(page) == "tentiles build --slicer cura --bed 300x300"


def test_a_printer_typed_just_before_the_download_counts(page, tmp_path):
    field(page, "sample").check()
    field(page, "printer").fill("Prusa MINI")
    folder = unpacked(page, "Download the plates", tmp_path)
    assert manifest_of(folder)["settings"]["printer"] == "prusa-mini"


def test_a_printer_brings_its_slicer_and_bed_and_the_earlier_ones_can_be_had_back(page):
    field(page, "bed").fill("200x200")
    field(page, "slicer").select_option(label="Cura")
    choose(page, "printer", "Prusa MINI")
    assert command(page) == "tentiles build --printer prusa-mini"
    button(page, "Use my earlier settings").click()
    assert command(page) == "tentiles build --printer prusa-mini --slicer cura --bed 200x200"


def test_the_slicers_printer_is_offered_and_stays_with_the_design(page, browser, tmp_path):
    printer = "Original Prusa i3 MK3S & MK3S+ 0.6 nozzle"
    add_prusa(tmp_path, printer, "0.20mm DETAIL @0.6 nozzle MK3", "Prusament PLA")
    with served(env={"XDG_CONFIG_HOME": str(tmp_path)}) as home, opened(browser, home) as own:
        upload(own, "Open a design", {"mine.toml": b"# Mine\nversion = 1\nsize = 30"})
        drawn_width(own, 30)
        button(own, f"Use {printer}").click()
        expect(own.locator("#question")).to_contain_text("Nozzle: 0.6 mm")
        button(own, "Change the pieces").click()
        expect(own.locator("#summary")).to_contain_text("0.6 mm nozzle")
        saved = download(own, "Save the design", tmp_path)
    assert saved.read_text().startswith("# Mine\n")
    upload(page, "Open a design", {"mine.toml": saved.read_bytes()})  # where there is no slicer
    expect(page.locator("#summary")).to_contain_text("250 x 210 mm bed, 0.6 mm nozzle")
    expect(field(page, "printer")).to_have_value(printer)
    choose(page, "printer", "Bambu Lab A1")
    button(page, "Change the pieces").click()
    assert command(page) == "tentiles build --size 30 --mark-layers 1 --printer bambu-a1"
    expect(page.get_by_text("you add the pause yourself")).to_have_count(0)


@pytest.mark.slicer
def test_what_to_print_and_the_checked_gcode(page, tmp_path):
    with page.expect_response(
        lambda answer: "can-slice" in answer.url and "bambu" in answer.request.post_data
    ):
        choose(page, "printer", "Bambu Lab A1")
    expect(button(page, "Get the time")).to_have_count(0)
    choose(page, "printer", "Prusa MK3S")
    field(page, "sample").check()
    settled(page)
    expect(page.locator(".plate")).to_contain_text(re.compile(r"Load black\s*1\.\d g"))
    expect(page.locator(".plate")).to_contain_text("Then white, at layer 27 (4.1\xa0mm)")
    button(page, "Get the time and the G-code").click()
    expect(page.locator(".time")).to_contain_text(re.compile(r"Takes \d+ min\.\s+Be there after"))
    gcode = (unpacked(page, "Download the G-code", tmp_path) / "sample.gcode").read_text()
    assert gcode.splitlines().count("M600") == 1
    field(page, "size").fill("21")
    expect(page.locator(".time")).to_have_count(0)


def test_an_opened_design_has_its_own_printer_until_the_user_takes_theirs(page):
    choose(page, "printer", "Prusa MINI")
    settled(page)
    field(page, "slicer").select_option(label="Cura")
    mine = "--printer prusa-mini --slicer cura"
    assert command(page) == f"tentiles build {mine}"
    upload(page, "Open a design", {"plain.toml": b"size = 21"})
    drawn_width(page, 21)
    assert command(page) == "tentiles build --size 21"
    button(page, "Use my printer").click()
    assert command(page) == f"tentiles build --size 21 {mine}"
    upload(page, "Open a design", {"theirs.toml": b'printer = "bambu-a1"'})
    expect(page.locator("#news")).to_contain_text("for another printer than yours")
    assert command(page) == "tentiles build --printer bambu-a1"
    button(page, "Use my printer").click()
    assert command(page) == f"tentiles build {mine}"


def test_the_question_of_spools_decides_what_is_offered(page):
    def expect_offered(count):
        for label in ("Flush", "All colours in one print", "The printer changes the colour"):
            expect(page.get_by_label(label)).to_have_count(count)

    expect_offered(0)
    page.get_by_label("Several").check()
    expect_offered(1)
    assert command(page) == "tentiles build --spools several"
    expect(page.locator("#totals")).to_contain_text("2 prints, no swap of spools by hand")
    page.get_by_label("How many spools").select_option("3")
    page.get_by_label("The printer changes the colour").uncheck()
    assert command(page) == "tentiles build --spools 3 --no-multi-material"
    expect(page.locator("#totals")).to_contain_text("2 prints, 2 swaps of spools by hand")
    page.get_by_label("All colours in one print").check()
    page.get_by_label("Flush").check()
    page.get_by_role("radio", name="One", exact=True).check()
    expect(message(page, "spools")).to_contain_text("this printer has one spool")
    expect(button(page, "Download the plates")).to_be_disabled()
    button(page, "Style: Raised").click()
    expect_offered(0)
    assert command(page) == "tentiles build --spools one"


def test_the_steps_are_written_for_the_page(page):
    page.get_by_label("Several").check()
    for printer in ("Bambu Lab A1", "Creality Ender-3", "Prusa MK4S"):
        choose(page, "printer", printer)
        expect(page.locator("#summary")).to_contain_text(printer)
        steps = page.text_content(".steps")
        assert "folder plates" in steps
        assert not re.search(r"[`*]|the table|as above|PRINT\.md| --", steps), steps
        page.get_by_role("radio", name="One", exact=True).check()


def test_the_command_runs_for_one_who_has_no_tentiles_to_type(browser, tmp_path):
    launcher = json.dumps([sys.executable, "-m", "tentiles"])  # as run.py names itself
    with served(env={"TENTILES_LAUNCHER": launcher}) as server, opened(browser, server) as page:
        field(page, "sample").check()
        line = command(page)
    assert not line.startswith("tentiles")
    subprocess.run(line, shell=True, cwd=tmp_path, check=True)
    assert (tmp_path / "output/plates/sample.3mf").exists()
