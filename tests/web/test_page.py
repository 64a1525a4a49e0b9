"""The whole path, in a real browser."""

import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from helpers import HEADER, KEEP, snapshot, text, write
from playwright.sync_api import expect

expect.set_options(timeout=20_000)


@pytest.fixture
def serve(browser):
    servers, context, strays = [], browser.new_context(), []

    def serve(*campaign):
        command = [
            sys.executable,
            "-m",
            "playaid",
            "serve",
            *campaign,
            "--port",
            "0",
            "--no-browser",
        ]
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        address, page = servers[-1].stdout.readline().split()[3], context.new_page()
        page.on("request", lambda r: r.url.startswith(address) or strays.append(r.url))
        page.on("pageerror", strays.append)
        page.goto(address)
        return page

    yield serve
    context.close()
    for server in servers:
        server.terminate()
        server.communicate()
    assert not strays


def cell(page, column, row):
    return page.get_by_label(f"{column}, row {row}", exact=True)


def downloaded(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    return text(Path(download.value.path()).read_bytes())


def save_by_renaming(path, old, new):
    os.replace(write("game/.saving", Path(path).read_text().replace(old, new)), path)


def test_from_nothing_to_a_printed_sheet_by_keyboard(serve):
    page = serve()
    page.get_by_role("button", name="Wounds by margin Good hits").press("Enter")
    page.get_by_role("button", name="Strength dice A die").press("Enter")
    expect(page.get_by_role("img", name="GM screen, page 2")).to_be_attached()
    cell(page, "Name", 2).focus()
    for typed in ("<b>Brannoc</b>", "16", "15", "Sword", "+3", "3-12"):
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
    damage = cell(page, "Damage", 2)
    expect(damage).to_have_accessible_description(re.compile("could be 3d4 or 1d10\\+2"))
    expect(damage).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("img", name="GM screen, page 1")).to_be_visible()

    page.reload()
    expect(cell(page, "Name", 2)).to_have_value("<b>Brannoc</b>")
    damage.fill("1d8")
    expect(page.locator("#summary")).to_be_empty()
    expect(page.locator(".verified")).to_contain_text("verified")
    sheet = downloaded(page, "All cheat sheets")
    # Against AC 15 he needs 12, hits 9 times in 20, and deals 333/80.
    assert sheet.startswith("<b>Brannoc</b>") and re.search(r"^15 .* 12\+ 45% 4.2$", sheet, re.M)
    assert page.locator("#preview img").first.evaluate("image => image.naturalWidth") > 1000


def test_a_copied_rule_is_edited_and_its_gap_shown(serve):
    page = serve()
    page.get_by_role("button", name="Damage by margin How far").click()
    page.get_by_role("button", name="Copy and edit").click()
    expect(page.get_by_label("Title", exact=True)).to_be_focused()
    bands = [page.get_by_role("group", name=f"Band {n}", exact=True) for n in (2, 3)]
    bands[0].get_by_label("Margin").fill("0..2")
    expect(page.locator(".entry .problem:visible")).to_contain_text("gap: nothing covers margin 3")
    bands[1].get_by_label("Margin").fill("3..6")
    expect(page.locator("#summary")).to_be_empty()
    assert "3–6 4 6 May stagger" in downloaded(page, "GM screen")
    unlabelled = "all => all.filter(f => !f.labels.length && !f.ariaLabel).map(f => f.name)"
    assert page.locator("input:not([type=hidden]), select, textarea").evaluate_all(unlabelled) == []


def test_pasting_and_dropping(serve):
    page = serve()
    give = """(target, [kind, text, bytes]) => {
        const data = new DataTransfer();
        if (bytes) data.items.add(new File([new Uint8Array(bytes)], text));
        else data.setData("text/plain", text);
        const options = { bubbles: true, clipboardData: data, dataTransfer: data };
        target.dispatchEvent(new (bytes ? DragEvent : ClipboardEvent)(kind, options));
    }"""
    cell(page, "Name", 2).evaluate(
        give, ["paste", "Ann\t9\t12\tAxe\t1\td8\r\n\t\t\tBow\t2\td6\tranged\r\n", None]
    )
    expect(cell(page, "Type", 3)).to_have_value("ranged")
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (HEADER.strip().split(","), ["Zoë", 7, 11, "Staff", -1, "1d6"]):
        book.active.append(row)
    book.save(out)
    page.locator("body").evaluate(give, ["drop", "party.xlsx", [*out.getvalue()]])
    expect(cell(page, "To hit", 4)).to_have_value("-1")
    expect(cell(page, "Name", 2)).to_have_value("Ann")


def test_two_tabs_undo_and_a_thac0_that_stays_in_view(serve):
    page = serve()
    other = page.context.new_page()
    other.goto(page.url)
    page.get_by_label("Armour class").select_option("descending")
    cell(page, "THAC0", 2).fill("17")
    expect(cell(other, "THAC0", 2)).to_have_value("17")
    other.get_by_label("Armour class").select_option("ascending")
    page.reload()
    expect(page.get_by_label("Armour class")).to_have_value("ascending")
    expect(cell(page, "THAC0", 2)).to_be_visible()
    page.get_by_role("button", name="Remove row 2").press("Enter")
    expect(cell(page, "THAC0", 2)).to_be_hidden()
    expect(cell(page, "Name", 2)).to_be_focused()
    page.get_by_role("button", name="Undo").click()
    expect(cell(page, "THAC0", 2)).to_have_value("17")


def test_it_follows_the_files_and_keeps_what_was_typed(serve):
    shutil.copytree(KEEP, "game")
    page = serve("game")
    page.get_by_label("Campaign title").fill("Typed here")
    save_by_renaming("game/party.csv", "Brannoc", "Branwen")
    expect(cell(page, "Name", 2)).to_have_value("Branwen")
    expect(page.get_by_label("Campaign title")).to_have_value("Typed here")

    save_by_renaming("game/campaign.toml", '"parry"', '"new.toml"')
    expect(page.locator("#editor .banner")).to_contain_text("new.toml: there is no such file")
    write("game/new.toml", 'kind = "note"\ntitle = "Fresh <i>note</i>"\ntext = "x"')
    expect(page.get_by_text("Fresh <i>note</i>")).to_be_visible()

    cell(page, "STR", 2).fill("18")
    save_by_renaming("game/party.csv", "Branwen", "Bran")
    page.get_by_role("button", name="Keep what I typed").click()
    expect(page.locator("#editor .banner")).to_have_count(0)
    expect(cell(page, "STR", 2)).to_have_value("18")
    save_by_renaming("game/party.csv", "Bran", "Bruno")
    before = snapshot("game")
    page.get_by_role("button", name="Use the files").click()
    expect(cell(page, "STR", 2)).to_have_value("16")
    assert "Typed here" in downloaded(page, "Download Bruno.pdf")
    assert snapshot("game") == before
