"""Which tile gets which product, as the files that users get say it."""

import csv
import json
import pickle
import re
from collections import Counter
from io import BytesIO, StringIO
from itertools import combinations
from math import ceil
from pathlib import Path

import ezdxf
import pytest
import shapely
from openpyxl import load_workbook
from support import readback as read

import tileprint
from tileprint.drawing.color import contrast, rgb
from tileprint.errors import InputError, TileprintWarning

SAND, SLATE = "Sand=#d9c7a3", "Slate=#3b4450"
BLEND = {"product": [f"{SAND} 70%", f"{SLATE} 30%"], "color_by": "blend", "seed": 3}
COLORS = [f"{name}={name}" for name in ("red", "green", "blue", "tan", "gray", "white")]
SITE = """
cell = "200mm"
joint = "4mm"
gap = "0mm"
[outline]
points = [[0, 0], [3130, 0], [3130, 1470], [1950, 1470], [1500, 2650], [0, 2650]]
[grid]
angle = 0
[[block]]
name = "Drain"
x = "{x}mm"
y = "1100mm"
diameter = "330mm"
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A saved plan of a site with no products, as keywords."""
    file = tmp_path_factory.mktemp("site") / "site.toml"
    file.write_text('unit = "mm"' + SITE.format(x=1000))
    return {"plan": saved(site=file)}


def saved(**options):
    return json.loads(tileprint.make(**options).render("json"))


def outlines(plan):
    """Each tile's polygon, by its number: in millimeters on a site, and else in squares."""
    site = plan.get("site", {"cell_mm": 1, "origin_mm": (0, 0)})
    cell, (x, y) = site["cell_mm"], site["origin_mm"]

    def square(row, col):
        return shapely.box(
            x + col * cell, y + row * cell, x + (col + 1) * cell, y + (row + 1) * cell
        )

    return {
        tile["number"]: shapely.Polygon(tile["cut_mm"][0])
        if "cut_mm" in tile
        else shapely.union_all([square(*each) for each in tile["cells"]])
        for tile in plan["tiles"]
    }


def touching(plan):
    shapes = outlines(plan)
    return [
        (a, b)
        for a, b in combinations(shapes, 2)
        if shapes[a].distance(shapes[b]) < 1e-3
        and shapes[a].boundary.intersection(shapes[b].buffer(1e-3)).length > 0.5
    ]


def products(plan):
    return {tile["number"]: tile["product"] for tile in plan["tiles"]}


def by_place(plan):
    return {str((tile["cells"], tile.get("cut_mm"))): tile["product"] for tile in plan["tiles"]}


def test_by_default_each_turn_of_the_tile_takes_the_next_product():
    rows = tileprint.make(k=3, statue=(1, 2), product=COLORS[:4]).render("csv").decode()
    assert {(row["shape"], row["product"]) for row in csv.DictReader(StringIO(rows))} == {
        ("notch-top-left", "red"),
        ("notch-top-right", "green"),
        ("notch-bottom-left", "blue"),
        ("notch-bottom-right", "tan"),
    }


def test_a_product_that_gets_no_tile_is_named():
    with pytest.warns(TileprintWarning, match="no tile is of 'gray'"):
        tileprint.make(k=3, statue=(1, 2), product=COLORS[:5])


@pytest.mark.parametrize("seed", range(3))
def test_a_blend_meets_its_shares_and_has_no_clumps(seed):
    plan = saved(k=5, statue=(3, 9), **BLEND | {"seed": seed})
    product, groups = products(plan), {n: {n} for n in products(plan)}
    assert Counter(product.values()) == {"Sand": 239, "Slate": 102}
    mixed = set()
    for a, b in touching(plan):
        if product[a] != product[b]:
            mixed |= {a, b}
        elif product[a] == "Slate":
            groups |= dict.fromkeys(joined := groups[a] | groups[b], joined)
    # Chance alone gives clumps of about 10, and leaves about 40 tiles among their like alone.
    assert max(map(len, groups.values())) <= 3
    assert len(product) - len(mixed) <= 8


def test_the_seed_alone_settles_a_blend():
    first = by_place(saved(k=4, statue=(3, 9), **BLEND))
    assert by_place(saved(k=4, statue=(3, 9), order="rows", start=7, **BLEND)) == first
    assert by_place(saved(k=4, statue=(3, 9), **BLEND | {"seed": 4})) != first


def test_shares_ask_for_a_blend_and_the_rest_is_split():
    plan = saved(size="15x20", product={"A": "red 50%", "B": "tan", "C": "#123"})
    assert Counter(products(plan).values()) == {"A": 50, "B": 25, "C": 25}


def test_a_border_follows_the_walls_and_not_what_stands_free(site):
    squares = {"size": "12x15", "block": ["0,0,3x4", "6,7,2x3"]}
    for yard in (site, squares):
        plan = saved(**yard, product=[SLATE, SAND], color_by="border")
        shapes = outlines(plan)
        wall = shapely.union_all([each.buffer(1e-3) for each in shapes.values()]).exterior
        on_wall = {number for number in shapes if shapes[number].distance(wall) < 0.01}
        assert {number for number, name in products(plan).items() if name == "Slate"} == on_wall
        assert 0 < len(on_wall) < len(shapes)


def test_the_field_inside_a_border_may_be_a_blend():
    plan = saved(size="24x24", product=[SLATE, "A=red 75%", "B=tan"], color_by="border")
    counts = Counter(products(plan).values())
    assert counts["B"] == pytest.approx((counts["A"] + counts["B"]) / 4, abs=0.5)


def test_contrast_says_how_many_products_it_needs_and_then_no_neighbors_match(site):
    for yard in (site, {"k": 4, "statue": (2, 7)}, {"size": "11x13", "fillers": True}):
        with pytest.raises(InputError, match=r"needs [34] products") as refusal:
            saved(**yard, product=COLORS[:2], color_by="contrast")
        needed = int(re.search(r"needs (\d)", str(refusal.value))[1])
        with pytest.raises(InputError, match=f"needs {needed} products"):
            saved(**yard, product=COLORS[: needed - 1], color_by="contrast")
        for count in (needed, 6):
            plan = saved(**yard, product=COLORS[:count], color_by="contrast")
            product = products(plan)
            assert [(a, b) for a, b in touching(plan) if product[a] == product[b]] == []
            assert len(set(product.values())) == count


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"product": "Sand"}, "is not NAME=COLOR"),
        ({"product": "Sand=#12"}, "has no color"),
        ({"product": "Sand=tan lots"}, "has no share"),
        ({"product": "a\0b=tan"}, "must be one line"),
        ({"product": "=tan"}, "no usable name"),
        ({"product": "=1+1=tan"}, "does not start with ="),
        ({"product": ["Sand=tan", "sand=red"]}, "'Sand' twice"),
        ({"product": ["A=tan 70%", "B=red 20%"]}, "add up to 90%"),
        ({"product": ["A=tan 100%", "B=red"]}, "leaves none for 'B'"),
        ({"product": ["A=tan 70%", "B=red"], "color_by": "contrast"}, "'A' has a share"),
        ({"product": "A=tan", "color_by": "border"}, "needs 2 products"),
        ({"product": "A=tan", "color_by": "level"}, "color_by='level' cannot say"),
        ({"color_by": "blend"}, "needs products"),
        ({"product": [f"P{n}=tan" for n in range(13)]}, "The limit is 12"),
        ({"product": "A=tan", "k": 12, "window": "0,0,4x4"}, "needs every tile"),
    ],
)
def test_bad_products_are_refused(options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        tileprint.make(**{"k": 2, "statue": (0, 0), **options})


def test_steps_have_no_products():
    with pytest.raises(InputError, match="is for the products of"):
        tileprint.steps(k=2, statue=(0, 0), color_by="blend")


def test_every_output_agrees_on_each_tiles_product(site):
    plan = tileprint.make(**site, **BLEND, per_box=12)
    stored = json.loads(plan.render("json"))
    product, cut = products(stored), [t["number"] for t in stored["tiles"] if "cut_mm" in t]
    assert stored["products"] == [
        {"name": "Sand", "color": "#d9c7a3"},
        {"name": "Slate", "color": "#3b4450"},
    ]
    book = load_workbook(BytesIO(plan.render("xlsx")), data_only=True)
    for header, *rows in (
        csv.reader(StringIO(plan.render("csv").decode())),
        book["Schedule"].values,
    ):
        assert (header[-1], {int(row[0]): row[-1] for row in rows}) == ("product", product)
    to_cut = Counter()
    for row in list(book["Cuts"].values)[1:]:
        to_cut[row[-1]] += row[1]
    assert to_cut == Counter(product[number] for number in cut)

    drawing = ezdxf.read(StringIO(plan.render("dxf").decode()))
    assert drawing.layers.get("CUTS-Slate").rgb == rgb("#3b4450")
    lines = [line for line in drawing.modelspace().query("LWPOLYLINE") if "-" in line.dxf.layer]
    for number, outline in outlines(stored).items():
        inside = outline.representative_point()
        (layer,) = [
            line.dxf.layer
            for line in lines
            if shapely.Polygon([(x, -y) for x, y in line.vertices()]).contains(inside)
        ]
        assert layer == f"{'CUTS' if number in cut else 'TILES'}-{product[number]}"

    first, *cut_sheets = (" ".join(text.split()) for text in read.pdf_texts(plan.render("pdf")))
    for name, laid in Counter(product.values()).items():
        spare = ceil(laid / 10)
        assert f"{name} {laid} " in first
        assert f"{name}: {laid} + {spare} spare, {ceil((laid + spare) / 12)} boxes" in first
        pieces = re.findall(rf"{name}, (\d+) piece", " ".join(cut_sheets))
        assert sum(map(int, pieces)) == to_cut[name]


def test_names_that_a_format_cannot_hold_stay_apart():
    plan = tileprint.make(k=2, statue=(0, 0), product=["<r>Grès/1</r>=tan", "<r>Grès?1</r>=red"])
    names = {"<r>Grès/1</r>", "<r>Grès?1</r>"}
    schedule = load_workbook(BytesIO(plan.render("xlsx")))["Schedule"]
    assert {row[-1] for row in list(schedule.values)[1:]} == names
    assert plan.render("csv").startswith(b"\xef\xbb\xbf")
    drawing = ezdxf.read(StringIO(plan.render("dxf").decode()))
    assert len({e.dxf.layer for e in drawing.modelspace() if e.dxf.layer.startswith("TILES")}) == 2


def test_fillers_are_ordered_for_each_product():
    plan = tileprint.make(size="1x10", fillers=True, product=["A=red 70%", "B=tan"])
    order = load_workbook(BytesIO(plan.render("xlsx")), data_only=True)["Order"]
    counts = {row[0]: row[1] for row in order.values}
    assert (counts["A: Fillers to order"], counts["B: Fillers to order"]) == (7 + 1, 3 + 1)


def colors_in(plan):
    """The colors of a plan's picture, by how many pixels have each."""
    image = read.png_image(plan.render("png")).convert("RGB")
    return Counter({"#" + bytes(color).hex(): n for n, color in image.getcolors(1 << 24)})


def test_in_mono_two_equally_light_products_get_different_grays():
    bare = {"layout": "figure", "no_legend": True, "no_rulers": True, "labels": "none"}
    plan = tileprint.make(
        size="6x6", product=["A=#f00 34%", "B=#009400", "C=#66f"], theme="mono", **bare
    )
    colors = colors_in(plan)
    assert all(len(set(rgb(color))) == 1 for color in colors)
    fills = [color for color, _ in colors.most_common() if color != "#000000"][:3]
    assert min(contrast(a, b) for a, b in combinations(fills, 2)) > 2


def test_numbers_and_joints_show_on_a_dark_product():
    plan = tileprint.make(size="2x3", product="Coal=#111", layout="figure", no_legend=True)
    svg = plan.render("svg").decode()
    (joint,) = set(re.findall(r'fill="#111111"[^>]* stroke="(#\w+)"', svg))
    assert contrast(joint, "#111111") > 3
    assert 'fill="#ffffff"' in re.search(r"<g [^>]*>\s*<text[^>]*>1</text>", svg)[0]


def test_cut_tiles_are_hatched_and_whole_ones_are_not(site):
    def shapes_drawn(tiles):
        plan = tileprint.make(**site, product=SAND, tiles=tiles, layout="figure", no_legend=True)
        (page,) = read.open_pdf(plan.render("pdf"))
        return len(list(page.get_objects()))

    cut = next(tile["number"] for tile in site["plan"]["tiles"] if "cut_mm" in tile)
    whole = next(tile["number"] for tile in site["plan"]["tiles"] if "cut_mm" not in tile)
    assert shapes_drawn([cut]) > shapes_drawn([whole]) + 4


def test_a_saved_plan_keeps_its_products(site):
    for yard in (site, {"k": 4, "statue": (3, 9)}):
        plan = saved(**yard, **BLEND)
        plan["tiles"][0]["product"] = plan["tiles"][1]["product"] = "Slate"  # No rule gives this.
        assert saved(plan=plan) == saved(plan=plan, **BLEND) == plan
        assert by_place(saved(plan=plan, start=50, order="rows")) == by_place(plan)
        assert products(saved(plan=plan, color_by="number")) == products(plan)
        recolored = saved(plan=plan, product=["Sand=gold", "Slate=navy"])
        assert (products(recolored), recolored["products"][1]["color"]) == (
            products(plan),
            "#000080",
        )
        assert products(saved(plan=plan, seed=4)) == products(saved(**yard, **BLEND | {"seed": 4}))
        assert saved(plan=plan, color_by="border")["product_rule"] == {"color_by": "border"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda plan: plan["tiles"][2].pop("product"), 'tile 3: "product" is missing'),
        (lambda plan: plan["tiles"][2].update(product=["Sand"]), "must be 'Sand' or 'Slate'"),
        (lambda plan: plan["products"][1].update(name="Sand"), "each name once"),
        (lambda plan: plan["products"][1].update(name="@SUM(A1)"), "does not start with"),
        (lambda plan: plan["products"][1].update(color='"/><script>'), "must be a color"),
        (lambda plan: plan["product_rule"].update(shares=[70]), "one percentage for each"),
    ],
)
def test_faulty_products_in_a_saved_plan_are_named(folder, change, message):
    plan = saved(k=2, statue=(0, 0), **BLEND)
    change(plan)
    Path("plan.json").write_text(json.dumps(plan))
    with pytest.raises(InputError, match=re.escape(message)):
        tileprint.make(plan="plan.json")


@pytest.mark.parametrize(
    "scheme",
    [
        BLEND,
        {"product": COLORS, "color_by": "contrast"},
        {"product": [SLATE, SAND], "color_by": "border"},
    ],
)
def test_a_revision_changes_no_product_of_a_tile_that_stays(site, folder, scheme):
    Path("moved.toml").write_text('unit = "mm"' + SITE.format(x=2300).replace("1100mm", "700mm"))
    for yard, change in (
        (site, {"site": "moved.toml"}),
        ({"k": 4, "statue": (3, 9)}, {"statue": (12, 2)}),
    ):
        old = saved(**yard, **scheme)
        new = saved(plan=old, keep="none", **change)
        before, after = by_place(old), by_place(new)
        staying = before.keys() & after.keys()
        assert 0 < len(staying) < len(after)
        assert {place: after[place] for place in staying} == {p: before[p] for p in staying}
        product = products(new)
        if scheme is BLEND:
            assert Counter(product.values())["Slate"] == pytest.approx(0.3 * len(product), abs=0.5)
        elif scheme["color_by"] == "contrast":
            assert [(a, b) for a, b in touching(new) if product[a] == product[b]] == []


@pytest.mark.parametrize("given", [[SAND, "Brick=red"], [f"{SAND} 70%", "Brick=red 30%"]])
def test_a_new_name_changes_no_tile(given):
    plan = saved(k=4, statue=(3, 9), **BLEND)
    plan["tiles"][0]["product"] = plan["tiles"][1]["product"] = "Slate"  # No rule gives this.
    renamed = saved(plan=plan, product=given)
    assert products(renamed) == {n: p.replace("Slate", "Brick") for n, p in products(plan).items()}
    assert renamed["product_rule"] == plan["product_rule"]


@pytest.mark.parametrize("given", [[SLATE, SAND], [SAND, SLATE, "Rust=red"]])
def test_shares_that_no_longer_fit_are_dropped_with_a_warning(given):
    plan = saved(size=(12, 18), **BLEND)
    with pytest.warns(TileprintWarning, match=r"shares \('Sand' 70%, 'Slate' 30%\) are dropped"):
        mixed = saved(plan=plan, product=given)
    assert set(Counter(products(mixed).values()).values()) == {72 // len(given)}


def test_a_revision_cannot_drop_a_product_that_is_laid():
    old = saved(k=4, statue=(3, 9), **BLEND)
    with pytest.raises(InputError, match="Tiles that stay are of 'Slate'"):
        saved(plan=old, keep="none", statue=(12, 2), product=[SAND, "Rust=red"])


def test_a_revision_names_the_new_tiles_that_cannot_contrast():
    old = saved(k=4, statue=(3, 9), product=COLORS[:3], color_by="contrast")
    with pytest.warns(TileprintWarning, match="must touch one of their own product"):
        saved(plan=old, keep="none", statue=(12, 2))


def test_a_job_table_has_a_column_of_products(cli):
    Path("jobs.csv").write_text('size,product,seed,output\n15x20,"A=red 60%; B=tan 40%",2,a.json\n')
    assert cli("batch jobs.csv -o out --jobs 1").code == 0
    plan = json.loads(Path("out/a.json").read_text())
    assert Counter(products(plan).values()) == {"A": 60, "B": 40}


def test_a_plan_with_products_can_be_pickled():
    plan = tileprint.make(k=2, statue=(0, 0), **BLEND)
    assert pickle.loads(pickle.dumps(plan)).render("svg") == plan.render("svg")


def test_a_cut_keeps_its_product_if_its_ring_was_saved_closed(site):
    plan = saved(**site, **BLEND)
    for tile in plan["tiles"]:
        for ring in tile.get("cut_mm", ()):
            ring.append(ring[0])
    assert products(saved(plan=plan)) == products(plan)
