"""Run tileprint as a user does, in a process of its own."""

import os
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TILEPRINT = [sys.executable, "-m", "tileprint"]

needs_pip = pytest.mark.skipif(not find_spec("pip"), reason="this environment has no pip")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits or devices")


def _has_cairo():
    try:
        import cairosvg  # noqa: F401
    except OSError:
        return False
    return True


needs_cairo = pytest.mark.skipif(not _has_cairo(), reason="libcairo is not installed")


def run(command, env=None, **options):
    """Run a command and return the finished process. A string is split into our own arguments."""
    words = [*TILEPRINT, *command.split()] if isinstance(command, str) else list(map(str, command))
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 300} | options
    return subprocess.run(words, env=os.environ | (env or {}), check=False, **options)


def succeed(command, **options):
    """Return the standard output of a process that must exit with 0."""
    done = run(command, **options)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("It never happened.")


def install_plugin(folder, name, source):
    """Lay a renderer out as pip would, and return the environment in which it is installed."""
    site = folder / "site"
    info = site / f"plugin_{name}-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: plugin-{name}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[tileprint.renderers]\n{name} = plugin_{name}:R\n")
    (site / f"plugin_{name}.py").write_text(source, encoding="utf-8")
    return {"PYTHONPATH": str(site)}
