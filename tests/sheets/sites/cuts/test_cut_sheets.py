import re
from fractions import Fraction

import pytest
import shapely
from support.pavings import NAMES, by_hand, paved, styled
from support.proofreading import layout_faults

import tileprint
from tileprint.model.sites.finished import piece_groups
from tileprint.model.yard import Box
from tileprint.plugin import Polygon, Text
from tileprint.sheets.sites.cuts.chains import MARGIN
from tileprint.sheets.sites.cuts.curves import as_marked
from tileprint.sheets.sites.cuts.marking import corners_of
from tileprint.sheets.sites.cuts.piece import PieceDrawing, handy_scale
from tileprint.sheets.sites.cuts.sheets import CutSheets


def cut_sheets(plan):
    return CutSheets(plan, plan.tiling)


def pages_of(plan):
    cuts = cut_sheets(plan)
    return [cuts.page(index, index + 2, cuts.count + 1) for index in range(cuts.count)]


def words_on(pages):
    return [s.text for page in pages for s in page.plain_shapes() if isinstance(s, Text)]


def listed_numbers(pages):
    """From the bold lines under the pictures."""
    texts = [s for page in pages for s in page.plain_shapes() if isinstance(s, Text) and s.bold]
    lines = [text.text for text in texts if re.fullmatch(r"(Tiles? )?[\d–, ]+", text.text)]
    runs = re.findall(r"(\d+)(?:–(\d+))?", " ".join(lines))
    return sorted(n for first, last in runs for n in range(int(first), int(last or first) + 1))


@pytest.mark.parametrize(
    ("name", "piece", "options"),
    [
        *((name, "tromino", {}) for name in NAMES),
        ("patio", "tromino", {"paper": "a5", "landscape": True, "theme": "dark"}),
        ("terrace", "tromino", {"paper": "a5", "title": "A long title " * 9}),
        ("round", "tromino", {"paper": "a0", "theme": "blueprint"}),
        ("terrace", "domino", {"paper": "letter", "theme": "mono"}),
        ("awkward", "domino", {"paper": "a3", "landscape": True}),
    ],
)
def test_no_text_is_crossed_and_every_cut_tile_is_listed_once(name, piece, options):
    paving = paved(name, piece)
    pages = pages_of(styled(paving, **options))
    assert [fault for page in pages for fault in layout_faults(page)] == []
    assert listed_numbers(pages) == sorted(paving.cuts)


def millimeters(words):
    parts = words.strip("()").rstrip('"').replace("-", " ").split()
    return 25.4 * sum(map(Fraction, parts)) if '"' in words else int("".join(parts))


def marked_lines(shapes, size):
    """Add up the printed sizes along each side, from the left or the bottom, as a cutter would."""
    width, height = size
    texts = [s for s in shapes if isinstance(s, Text) and re.fullmatch(r'[\d ()/"-]+', s.text)]
    across, up = {0, width}, {0, height}
    for turned, lines in ((False, across), (True, up)):
        for is_far in (False, True):
            chain = [t for t in texts if t.turned == turned]
            chain = [t for t in chain if ((t.x if turned else t.y) > MARGIN) == is_far]
            total = 0
            for text in sorted(chain, key=lambda text: -text.y if turned else text.x):
                total += millimeters(text.text)
                lines.add(total)
    return across, up


@pytest.mark.parametrize("piece", ["tromino", "domino"])
@pytest.mark.parametrize("name", [name for name in NAMES if name != "plaza"])
def test_the_printed_sizes_locate_every_corner(name, piece):
    plan = styled(paved(name, piece))
    slack = 0.81 if plan.sizes.imperial else 0.52
    for group in piece_groups(plan.tiling):
        drawing = PieceDrawing(plan.look, plan.sizes, group.piece, handy_scale(plan.sizes))
        shapes = list(drawing.with_notes().shapes)
        words = " ".join(shape.text for shape in shapes if isinstance(shape, Text))
        tile = group.piece.tile
        across, up = marked_lines(shapes, tile.size)
        across |= {x for x, _ in tile.corners}
        up |= {tile.size[1] - y for _, y in tile.corners}
        for x, y in re.findall(r'\(([\d /"-]+), ([\d /"-]+)\)', words):
            across.add(millimeters(x))
            up.add(millimeters(y))
        marked = as_marked(group.piece)
        for x, y in corners_of(marked):
            assert min(abs(x - line) for line in across) < slack, group.mark
            assert min(abs(tile.size[1] - y - line) for line in up) < slack, group.mark
        rings = (*marked.parts, *marked.holes)
        for ring in group.piece.parts:
            lines = shapely.MultiLineString([[*r.points, r.points[0]] for r in rings])
            middles = shapely.MultiPoint([side.at(0.5) for side in ring.sides if side.bulge])
            assert all(lines.distance(middle) < 0.7 for middle in middles.geoms)
        arcs = [s for ring in rings if not ring.is_circle for s in ring.sides if s.bulge]
        assert words.count("radius") == len(arcs)
        assert words.count("diameter") == sum(ring.is_circle for ring in rings)


def strips(count):
    """Equal small pieces, with a whole tile between each two so that their numbers make no run."""
    for col in range(0, 2 * count, 2):
        x = 200 * col
        yield (0, col), "HORIZONTAL", ((x, 0), (x + 100, 0), (x + 100, 200), (x, 200))
        yield (1, col), "HORIZONTAL"


def test_a_list_longer_than_a_sheet_is_whole_and_a_small_piece_is_flagged():
    paving = by_hand(*strips(900), piece="domino", cols=1800)
    pages = pages_of(styled(paving, paper="a5"))
    assert len(pages) > 1
    assert listed_numbers(pages) == list(range(1, 1800, 2))
    assert [fault for page in pages for fault in layout_faults(page)] == []
    assert "Under a third of a tile: 25%" in words_on(pages)


def test_a_window_has_only_its_pieces():
    paving, window = paved("patio"), Box(0, 0, 5, 9)
    inside = [tile.number for tile in paving.tiles_in(window) if tile.number in paving.cuts]
    assert 0 < len(inside) < len(paving.cuts)
    assert listed_numbers(pages_of(styled(paving, window))) == inside


def test_a_sheet_has_its_number_its_scale_and_a_bookmark():
    page = cut_sheets(styled(paved("patio"))).page(0, 3, 7)
    assert {"3 of 7", "1:10 on A4"} <= set(words_on([page]))
    assert page.bookmarks[0][1].startswith("Sheet 3 of 7 · Cuts C1 to C")
    tile = next(s for s in page.plain_shapes() if isinstance(s, Polygon) and s.dash)
    assert shapely.Polygon(tile.points).length == pytest.approx(4 * 39.5)


def test_no_cuts_make_no_sheets():
    assert cut_sheets(styled(by_hand(((0, 0), "NOTCH_TOP_RIGHT")))).count == 0


def test_paper_with_no_room_is_refused():
    with pytest.raises(tileprint.InputError, match="leave no room"):
        cut_sheets(styled(paved("patio"), paper="a5", field=["Client=" + "word " * 390] * 2))
