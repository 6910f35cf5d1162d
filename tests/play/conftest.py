import os
from collections.abc import Iterator
from pathlib import Path

import pytest

pytest.register_assert_rewrite("stage", "players", "terminal")

from manual import EVENT_PAGES, untold  # noqa: E402
from players import GAMES  # noqa: E402
from stage import FIELDS_SEEN, Stage  # noqa: E402


@pytest.fixture(scope="session", autouse=True)
def every_field_is_in_the_manuals() -> Iterator[None]:
    yield
    for name in EVENT_PAGES:
        assert not untold(name, FIELDS_SEEN - set(GAMES)), f"man/{name} leaves out some fields"


@pytest.fixture
def stage(tmp_path: Path) -> Iterator[Stage]:
    with Stage(tmp_path) as made:
        yield made


@pytest.fixture
def old(stage: Stage) -> Stage:
    """The programs of release 1.0, with the same homes and state folders as `stage`."""
    if not (build := os.environ.get("NAVAL_RELEASED")):
        pytest.skip("release 1.0 is built from the repository's history, which is not here")
    return stage.enter_context(Stage(stage.root, Path(build)))
