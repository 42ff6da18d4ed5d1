"""Saving a record loses nothing."""

import os

import pytest

from astroludo import Record, carcassonne

RECORD = Record(carcassonne.Game(), ("draw curve", "place 1,0 0", "deploy small S"))


def test_a_typed_record_may_leave_options_out():
    text = """{"format": 1, "game": "carcassonne", "rules": 1,
               "options": {"players": 2, "tiles": "standin-1"},
               "steps": ["draw curve", "place 1,0 0", "deploy small S"]}"""
    assert Record.from_json(text) == RECORD
    assert RECORD.replay().is_chance


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text("precious")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space left.*game.json"):
        RECORD.save(path)
    assert path.read_text() == "precious"
    assert list(tmp_path.iterdir()) == [path]


def test_saving_keeps_a_link_and_the_mode(tmp_path):
    target, link = tmp_path / "game.json", tmp_path / "latest.json"
    target.write_text("old")
    target.chmod(0o600)
    link.symlink_to(target)
    RECORD.save(link)
    assert link.is_symlink()
    assert Record.load(target) == RECORD
    assert target.stat().st_mode & 0o777 == 0o600
