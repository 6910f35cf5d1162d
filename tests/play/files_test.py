"""A file that a person has saved gives what the clean one gives, or a message with the cause."""

import json

import pytest

from stage import NAVAL, NAVALD, Stage

PROFILE = '{\n  "version": 1,\n  "name": "Begoña"\n}\n'


@pytest.mark.parametrize("mark, ending", [("\ufeff", "\r\n"), ("", "\r"), ("", " \n")])
def test_marks_and_line_endings_change_nothing(stage: Stage, mark: str, ending: str) -> None:
    def save(text: str) -> bytes:
        return (mark + text.replace("\n", ending)).encode()

    (stage.root / "password").write_bytes(save("sésamo\nfor the third grade\n"))
    server = stage.server("--password-file", str(stage.root / "password"))
    place, folder = f"127.0.0.1:{server.port}", stage.state("ana")
    stage.key("ana")
    (folder / "profile.json").write_bytes(save(PROFILE))
    (folder / "known_servers").write_bytes(save(f"# mine\n{place} {server.fingerprint}\n"))
    (folder / "key.pem").write_bytes(save((folder / "key.pem").read_text()))
    done = stage.run(NAVAL, "connect", place, NAVAL_PASSWORD="sésamo")
    assert "Begoña" in done.stdout and "first time" not in done.stdout, done.stderr


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "latin-1"])
def test_another_encoding_is_named_as_the_cause(stage: Stage, encoding: str) -> None:
    (stage.root / "password").write_text("sésamo\n", encoding)
    done = stage.run(NAVALD, "--listen", "127.0.0.1", "--port", "0", "--password-file",
                     str(stage.root / "password"))
    assert done.returncode == 1 and "is not UTF-8 text" in done.stderr
    stage.state("ana").mkdir(parents=True)
    (stage.state("ana") / "profile.json").write_text(PROFILE, encoding)
    assert "not saved as UTF-8" in stage.run(NAVAL).stderr


def test_a_name_that_is_too_long_is_not_passed_over(stage: Stage) -> None:
    stage.state("ana").mkdir(parents=True)
    (stage.state("ana") / "profile.json").write_text(PROFILE.replace("Begoña", "a" * 25))
    assert "1 to 24 visible characters" in stage.run(NAVAL).stderr


def test_saving_goes_through_a_symbolic_link(stage: Stage) -> None:
    stage.state("ana").mkdir(parents=True)
    link, kept = stage.state("ana") / "profile.json", stage.root / "dotfile"
    kept.write_text(PROFILE)
    link.symlink_to(kept)
    stage.run(NAVAL, typed="name Inés\n")
    assert link.is_symlink() and json.loads(kept.read_text())["name"] == "Inés"
