"""Names that mean more than they seem to: the home folder, descriptors, other people's files."""

import os
import sys
from xml.etree import ElementTree

import pytest
from support import readback as read
from support.processes import posix_only, run

import tileprint

TINY = "make --k 1 --statue 0,0"
MAP = b"S 1\n1 1\n"


@pytest.fixture
def home(folder, monkeypatch):
    (folder / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder / "home"))
    (folder / "home/yard.txt").write_text("S.\n..\n")
    return folder / "home"


def test_a_tilde_is_the_home_folder(cli, folder, home):
    (home / "jobs.csv").write_text("map,output\n~/yard.txt,c.svg\n")
    assert cli("make --map=~/yard.txt --output=~/a.txt").code == 0
    assert cli("verify ~/a.txt").code == cli("batch ~/jobs.csv -o ~/out").code == 0
    assert tileprint.make(map="~/yard.txt").save("~/b.svg") == [home / "b.svg"]
    assert ((home / "out/c.svg").exists(), list(folder.iterdir())) == (True, [home])


@pytest.mark.parametrize("names", ["~/yard.txt -o home/yard.txt", "home/yard.txt -o ~/yard.txt"])
def test_an_input_is_guarded_under_either_name(cli, home, names):
    assert "is read by this command too" in cli(f"make --map {names}").err


def test_any_other_tilde_is_part_of_a_name(cli, folder, home):
    assert cli(f"{TINY} -o ~a.svg -o ./~/{{page}}.svg").code == 0
    assert [(folder / name).exists() for name in ("~a.svg", "~/1.svg")] == [True, True]


@posix_only
@pytest.mark.parametrize("mode", ["ab", "wb"])
@pytest.mark.parametrize("name", ["/dev/fd/1", "link"])
def test_an_open_descriptor_is_written_through(folder, name, mode):
    (folder / "link").symlink_to("/dev/stdout")
    with (folder / "log").open(mode, buffering=0) as log:
        log.write(b"before\n")
        assert run(f"{TINY} --format txt -o {name}", stdout=log).returncode == 0
        log.write(b"after\n")
    assert (folder / "log").read_bytes() == b"before\n" + MAP + b"after\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_the_callers_descriptor_is_appended_to(folder):
    with (folder / "log").open("ab", buffering=0) as log:
        log.write(b"before\n")
        run(f"{TINY} --format txt -o /proc/{os.getpid()}/fd/{log.fileno()}")
    assert (folder / "log").read_bytes() == b"before\n" + MAP


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root gives files away")
def test_a_replaced_file_keeps_its_owner(cli, folder):
    (folder / "a.txt").touch()
    os.chown("a.txt", 1234, 5678)
    cli(f"{TINY} -o a.txt")
    after = (folder / "a.txt").stat()
    assert (after.st_uid, after.st_gid, after.st_size) == (1234, 5678, len(MAP))


@posix_only
def test_a_file_whose_owner_cannot_be_kept_is_still_written(cli, folder, monkeypatch):
    def refuse(*_):
        raise PermissionError

    (folder / "a.txt").touch(0o600)
    monkeypatch.setattr(os, "chown", refuse)
    assert cli(f"{TINY} -o a.txt").code == 0
    assert (folder / "a.txt").stat().st_mode & 0o777 == 0o600


def test_the_title_block_keeps_the_spaces_in_a_name(folder):
    name = "my   back yard.txt"
    (folder / name).write_text("S.\n..\n")
    plan = tileprint.make(map=name, layout="sheet")
    texts = ElementTree.fromstring(plan.render("svg")).iterfind(".//{*}text")
    (command,) = (text for text in texts if "--map" in text.text)
    assert command.text == f"tileprint make --map '{name}'"
    assert command.get("{http://www.w3.org/XML/1998/namespace}space") == "preserve"
    assert "back yard.txt'" in read.pdf_texts(plan.render("pdf"))[0]
