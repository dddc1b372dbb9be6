import re
from importlib.resources import files


def test_text_decoration_is_written_in_longhands():
    """Safari drops the whole declaration if the shorthand names a style, a colour or a thickness."""
    values = {
        (value, path.name)
        for path in files("manors.web").rglob("*.css")
        for value in re.findall(r"(?<![\w-])text-decoration\s*:\s*([^;}]*)", path.read_text("utf-8"))
    }
    assert values
    assert not {each for each in values if each[0] not in ("none", "underline", "line-through")}
