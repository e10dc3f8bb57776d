import os
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_every_file_of_the_package():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    patterns = ["*.py", *settings["package-data"]["*"]]
    folders = [ROOT / package.replace(".", "/") for package in settings["packages"]]
    shipped = {path for folder in folders for each in patterns for path in folder.glob(each)}
    assert shipped == {
        Path(folder, name)
        for folder, _, names in os.walk(ROOT / "mountain", followlinks=True)
        for name in names
        if not name.startswith(".") and not name.endswith(".pyc")
    }
