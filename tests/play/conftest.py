from collections.abc import Iterator
from pathlib import Path

import pytest

pytest.register_assert_rewrite("stage", "players", "terminal")

from stage import Stage  # noqa: E402


@pytest.fixture
def stage(tmp_path: Path) -> Iterator[Stage]:
    with Stage(tmp_path) as made:
        yield made
