"""What may go wrong around the program: kills, full disks, closed pipes, odd consoles, limits."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.processes import TILEPRINT, install_plugin, posix_only, run, succeed, wait_until

SMALL = "make --k 2 --statue 1,1"
MID_WRITE = "make --k 6 --statue 1,1 -o out/a.svg -o out/{page}.stall"
STALLING_PLUGIN = """
import os, pathlib, time

class R:
    description, suffixes, takes = "Stalls halfway", (".stall",), "page"

    def render(self, document, out):
        out.write(b"half")
        if "Overview" in repr(list(document.pages[0].shapes)):
            return  # So the first file of a set is staged when the second stalls.
        pathlib.Path(os.environ["STARTED"], str(os.getpid())).touch()
        time.sleep(120)
"""


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def stalled(folder, line, processes, hangup=signal.SIG_DFL):
    """A running command, once that many of its processes are in the middle of rendering."""
    started = folder / "started"
    started.mkdir()
    env = os.environ | install_plugin(folder, "stall", STALLING_PLUGIN) | {"STARTED": str(started)}
    process = subprocess.Popen(
        [*TILEPRINT, *line.split()],
        env=env,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: (
            signal.signal(signal.SIGINT, signal.SIG_DFL),
            signal.signal(signal.SIGHUP, hangup),
        ),
    )
    wait_until(lambda: len(contents(started)) == processes)
    return process


@pytest.fixture
def out(folder):
    """A folder of old files."""
    (folder / "out").mkdir()
    for name in ("a.svg", "a.stall", "1.stall"):
        (folder / "out" / name).write_bytes(b"old")
    return folder / "out"


@posix_only
def test_ctrl_c_in_a_write_leaves_the_old_files_and_nothing_else(folder, out):
    before = contents(out)
    process = stalled(folder, MID_WRITE, 1)
    assert len(contents(out)) > len(before)
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == (b"Interrupted.\n", 130)
    assert contents(out) == before


@posix_only
@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM", "SIGHUP"])
def test_a_kill_in_a_write_leaves_the_old_files(folder, out, how):
    before = contents(out)
    process = stalled(folder, MID_WRITE, 1)
    process.send_signal(getattr(signal, how))
    process.communicate()
    assert contents(out).items() >= before.items()
    assert how == "SIGKILL" or contents(out) == before  # Nothing can tidy up after SIGKILL.
    assert how == "SIGKILL" or process.returncode == 128 + getattr(signal, how)


@posix_only
def test_a_run_under_nohup_outlives_its_terminal(folder, out):
    process = stalled(folder, MID_WRITE, 1, hangup=signal.SIG_IGN)
    process.send_signal(signal.SIGHUP)
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(0.5)
    process.terminate()
    process.communicate()


@posix_only
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_stopped_batch_leaves_no_workers(folder, out, how):
    before = contents(out)
    (folder / "jobs.csv").write_text(
        "k,statue,output\n" + "".join(f"1,center,{n}.stall\n" for n in "abcd")
    )
    process = stalled(folder, "batch jobs.csv -o out --jobs 2", 2)
    if how == "SIGINT":
        os.killpg(process.pid, signal.SIGINT)  # A terminal sends it to the whole group.
    else:
        process.kill()
    # Workers share the pipe, so it closes only when the last of them is gone.
    messages = process.communicate(timeout=60)[1]
    assert how == "SIGKILL" or (messages, process.returncode) == (b"Interrupted.\n", 130)
    assert contents(out) == before


def test_a_full_disk_leaves_the_old_file(cli, out, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = contents(out)
    monkeypatch.setattr(os, "fsync", full)
    done = cli(f"{SMALL} -o out/a.svg")
    assert (done.code, "No space left" in done.err, contents(out)) == (1, True, before)


@posix_only
def test_a_write_that_the_system_cuts_short_leaves_the_old_file(out):
    import resource

    before = contents(out)
    done = run(
        f"{SMALL} -o out/a.svg",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)),
    )
    assert (done.returncode, done.stderr.count(b"\n"), contents(out)) == (1, 1, before)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
@pytest.mark.parametrize("line", [SMALL, "list", "--version", "--help", "help make", ""])
def test_a_full_standard_output(line):
    with Path("/dev/full").open("wb") as full:
        done = run(line, stdout=full)
    assert (done.returncode, done.stderr.count(b"\n"), b"No space left" in done.stderr) == (
        1,
        1,
        True,
    )


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_device_that_passes_for_a_terminal():
    """Windows calls every device a terminal, and so the map is printed in color, by rich."""
    program = "from tileprint.cli import console, main; console.is_terminal = bool; main()"
    with Path("/dev/full").open("wb") as full:
        done = run([sys.executable, "-c", program, *SMALL.split()], {"NO_COLOR": ""}, stdout=full)
    assert done.returncode == 1
    assert (
        done.stderr.strip() == b"Error: Cannot write to standard output: No space left on device."
    )


@pytest.mark.parametrize("line", ["make --k 7 --statue 1,1", "list", "template wording", "--help"])
def test_a_closed_pipe_ends_quietly(line):
    reader, writer = os.pipe()
    os.close(reader)
    done = run(line, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@posix_only
def test_a_link_stays_a_link_a_mode_is_kept_and_a_device_is_not_replaced(cli, out):
    (out / "a.svg").chmod(0o640)
    (out / "link.svg").symlink_to("a.svg")
    assert cli(f"{SMALL} --format svg -o out/link.svg -o {os.devnull}").code == 0
    assert (out / "link.svg").is_symlink()
    assert (out / "a.svg").read_bytes().startswith(b"<svg")
    assert (out / "a.svg").stat().st_mode & 0o777 == 0o640
    assert Path(os.devnull).is_char_device()


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_console_that_is_not_utf8(folder, encoding):
    env = {"PYTHONIOENCODING": encoding}
    for line in ("make --help", "list", "template wording"):
        assert succeed(line, env=env)
    done = run(f"{SMALL} --title 庭 -o Иван.svg", env=env)
    assert (done.returncode, b"\\u0418" in done.stderr) == (0, True)
    assert (folder / "Иван.svg").exists()


def test_no_file_is_read_in_the_locales_encoding(folder):
    (folder / "names.txt").write_text("Zoë\n", encoding="utf-8")
    strict = [
        sys.executable,
        "-X",
        "warn_default_encoding",
        "-W",
        "error::EncodingWarning:tileprint",
        "-c",
    ]
    code = "import tileprint; print(len(tileprint.handouts(k=2, roster='names.txt').save('a.pdf')))"
    assert (
        succeed(
            [*strict, code], env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        ).strip()
        == b"1"
    )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("make --k 11 --statue 0,0 -o a.pdf", "1,048,576 squares|--window"),
        ("make --k 25 --statue 0,0 --window 0,0,4x4", "limit of 24"),
        ("make --k 24 --statue 0,0 --window 0,0,2000x2000", "1,048,576"),
        ("make --k 24 --fillers --window 0,0,4x4", "1,048,576"),
        ("make --k 24 --block 0,0,99999x99999 --window 0,0,4x4", "1,048,576"),
        ("check --size 99999x99999", "1,048,576"),
        ("make --k 10 --statue 0,0 -o a.pdf -o a.png", "178 megapixels|{page}|--window"),
        ("make --k 2 --statue 0,0 --dpi 4000 -o a.png", "32,767|--dpi"),
        ("make --k 10 --statue 0,0 --layout figure -o a.pdf", "5,080 mm|--window"),
        ("make --k 10 --statue 0,0 --cell 30mm --scale 1:1 -o a.pdf", "10,000|--paper"),
        ("make --map huge.txt", "64 MB"),
        ("batch long.csv -o out", "10,000"),
        ("handouts --k 3 --pupils 10001 -o a.pdf", "10,000"),
        ("handouts --k 3 --roster long.csv -o a.pdf", "10,000"),
        ("steps --k 7 --statue 0,0 --by call -o a.gif", "2,000 frames|--by level"),
        ("steps --size 999 -o a.gif", "2,000 frames"),
    ],
)
def test_each_limit_is_refused_under_a_memory_cap(folder, line, words):
    import resource

    with (folder / "huge.txt").open("wb") as huge:
        huge.truncate(65 << 20)
    (folder / "long.csv").write_text(("k\n" if "batch" in line else "name\n") + "3\n" * 10_001)
    done = run(line, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (200 << 20,) * 2))
    assert done.returncode == 2, done.stderr
    assert [word for word in words.split("|") if word not in done.stderr.decode()] == []


@posix_only
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_standard_output_that_is_cut_short_is_a_failure(folder, unbuffered):
    import resource

    with (folder / "cut.pdf").open("wb") as file:
        done = run(
            f"{SMALL} --format pdf",
            stdout=file,
            env={"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)),
        )
    assert (done.returncode, b"standard output" in done.stderr) == (1, True)


def test_a_file_that_another_program_holds_open_stops_all_the_others(cli, out, monkeypatch):
    def locked(path, mode="r", *more, open=Path.open, **options):
        if path.name == "a.stall" and "+" in mode:
            raise PermissionError(errno.EACCES, "Permission denied")
        return open(path, mode, *more, **options)

    before = contents(out)
    monkeypatch.setattr(Path, "open", locked)
    done = cli(f"{SMALL} --format svg -o out/a.svg -o out/a.stall")
    assert (done.code, "has the file open" in done.err, contents(out)) == (1, True, before)
