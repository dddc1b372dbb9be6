"""Each language's catalogue holds exactly the source's messages. docs/languages.md says how to mend one."""

import pytest

from manors.messages import FOLDER
from scripts.catalogues import extract, faults, read


@pytest.fixture(scope="module")
def template():
    return extract()


def test_the_promised_languages_are_there():
    assert {"de", "es", "fr", "it", "nl", "pt", "ru"} <= {path.stem for path in FOLDER.glob("*.po")}


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.po")), ids=lambda path: path.stem)
def test_no_message_is_missing_stale_fuzzy_or_mismatched(path, template):
    assert faults(read(path), template) == []
