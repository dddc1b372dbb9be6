import math

import pytest

from manors.tables.protocol import encode


@pytest.mark.parametrize(("value", "error"), [(math.nan, ValueError), (b"a table's secret", TypeError)])
def test_what_is_not_json_is_never_sent(value, error):
    with pytest.raises(error):
        encode({"type": "view", "game": value})
