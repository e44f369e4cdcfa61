"""From a first start to a table with a phone at it, with one command and no key."""

import re
import sys
from types import SimpleNamespace

import httpx
import pytest

from support import laptop
from support.server import Server, wait_for
from support.stores import rows
from support.visitor import LAPTOP, PHONE, Visitor

CODE_LIKE = r"starkeeper \w+|http\S+"


def at(url):
    """`Visitor` would take 127.0.0.1 for a name on a network."""
    return SimpleNamespace(url=url.replace("127.0.0.1", "localhost"))


def test_the_first_minute(new_page, tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n', encoding="utf-8")
    browser.chmod(0o700)
    command = (sys.executable, "-P", laptop.__file__)
    with Server(tmp_path, "--open", "--require-key", command=command, env={"BROWSER": str(browser)}) as server:
        link = wait_for(lambda: opened.exists() and opened.read_text(encoding="utf-8").strip())
        assert link in server.output_file.read_text(encoding="utf-8").split()
        address, code = link.removeprefix(f"{server.url}/"), link.rpartition("/")[2]
        wifi = server.url.replace("127.0.0.1", laptop.WIFI)
        preview = Visitor(new_page(viewport=PHONE), at(server.url), address)
        preview.sees("Become the admin")

        admin = Visitor(new_page(viewport=LAPTOP), at(server.url), address)
        admin.look("claim")
        admin.press("Become the admin")
        admin.sees("There is no backup yet")
        assert code not in admin.page.url
        preview.press("Become the admin")
        preview.sees("This link does not work")
        admin.look("first-admin", allowing=CODE_LIKE)
        admin.answer("Make a table", {"Table's name": "Tuesday"}, "Make it")
        admin.open("Invite someone")
        admin.finish("Make the invitation")
        admin.sees("Phones cannot reach this server yet")
        admin.look("phones-kept-out", allowing=CODE_LIKE)
        with pytest.raises(httpx.ConnectError):
            httpx.get(wifi, trust_env=False)
        admin.press("Let phones in")
        invitation = admin.here.get_by_label("Link", exact=True).input_value()
        assert invitation.startswith(f"{wifi}/#/join/")
        admin.here.get_by_text("If the phone cannot open it").click()
        admin.look("phones-let-in", allowing=CODE_LIKE)
        admin.press("Close")

        phone = Visitor(new_page(viewport=PHONE), at(wifi), invitation.removeprefix(f"{wifi}/"))
        phone.set({"Your name": "Pia"})
        phone.press("Join")
        phone.go("Log")
        admin.go("Log")
        admin.press("Roll 2d6")
        phone.page.locator(".story").get_by_text(re.compile("2d6")).first.wait_for()

        later = Visitor(admin.page.context.new_page(), at(server.url), address)
        later.press("Become the admin")
        later.sees("You are the admin already")
        later.page.get_by_role("link", name="Open Tuesday").wait_for()
        (tmp_path / "kept.db").write_bytes(later.download("Download a new backup"))
        assert len(rows(tmp_path / "kept.db")["members"]) == 2
        later.sees("Last backup:")
        later.sees(wifi)
        later.look("admin-with-backup", allowing=CODE_LIKE)
        later.press("Keep phones out")
        phone.sees("Reconnecting…")
        assert admin.faults + phone.faults + later.faults == []
    assert code not in server.log_text()
    assert {line["level"] for line in server.log_lines()} == {"info"}
    assert len(server.log_lines()) == len(server.log_text().splitlines())
