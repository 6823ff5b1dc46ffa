"""Fixtures for the tests of the sprawl command."""
import pytest

from harness import Server


@pytest.fixture(scope="module")
def city():
    with Server("--preset", "city") as server:
        yield server


@pytest.fixture
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
