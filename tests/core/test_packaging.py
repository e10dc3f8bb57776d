import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = [path for path in (ROOT / "mountain").iterdir() if (path / "__init__.py").exists()]
    assert listed == ["mountain", *sorted(f"mountain.{path.name}" for path in folders)]
