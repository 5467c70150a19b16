import re

import pytest

import tileprint
from tileprint.errors import TileprintWarning


@pytest.mark.parametrize(
    ("size", "cell", "joint", "gap", "advice", "wider"),
    [
        ("3mx4.2m", "300mm", "5mm", "10mm", "2mm", "3mm"),
        ("3.01mx4.21m", "300mm", "0mm", "10mm", "6mm", "7mm"),
        ("10ftx12ft", "12in", "1/4in", "1/2in", "1/8in", "3/16in"),
    ],
)
def test_the_gap_that_is_named_is_the_widest_to_spare_the_trims(
    size, cell, joint, gap, advice, wider
):
    yard = {"size": size, "cell": cell, "joint": joint, "cuts": True, "pattern": "bricks"}
    for given in (wider, gap):
        with pytest.warns(TileprintWarning, match=f"fit whole with .*{advice}") as caught:
            before = tileprint.make(**yard, gap=given).tiling
    spared = int(re.match(r"\d+", str(caught[0].message))[0])
    assert len(tileprint.make(**yard, gap=advice).tiling.cuts) <= len(before.cuts) - spared


def test_real_cuts_bring_no_warning(cli):
    done = cli("make --size 3.1mx4.3m --cell 300mm --gap 10mm --cuts --format csv")
    assert (done.code, done.err, ",C1," in done.out) == (0, "", True)
