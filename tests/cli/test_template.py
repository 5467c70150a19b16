import tomllib

import pytest

from tileprint import builtin


@pytest.mark.parametrize("name", builtin.templates())
def test_a_written_template_is_the_printed_one(cli, folder, name):
    done = cli(f"template {name} -o new/copy")
    assert (done.code, done.out, "Wrote" in done.err) == (0, "", True)
    assert (folder / "new/copy").read_bytes() == cli(f"template {name}").data != b""
    assert cli(f"template {name} -o -").data == cli(f"template {name}").data


def test_the_headings_of_rosters_are_a_template(cli):
    assert "full name" in tomllib.loads(cli("template headings").out)["whole"]


@pytest.mark.parametrize(("target", "fix"), [(".", "is a folder"), ("class.xlsx", "class.csv")])
def test_a_bad_target_is_refused(cli, folder, target, fix):
    done = cli(f"template roster -o {target}")
    assert (done.code, fix in done.err, list(folder.iterdir())) == (2, True, [])


def test_an_edited_copy_is_not_replaced(cli, folder):
    assert [cli("template patio -o patio.toml").code for _ in range(2)] == [0, 0]
    (folder / "patio.toml").write_text("cell = '300mm'")
    done = cli("template patio -o patio.toml")
    assert (done.code, "your own edits" in done.err) == (2, True)
    assert (folder / "patio.toml").read_text() == "cell = '300mm'"
