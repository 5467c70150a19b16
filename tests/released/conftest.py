import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _among_the_released_files(folder):
    shutil.copytree(Path(__file__).parent / "files", folder, dirs_exist_ok=True)
