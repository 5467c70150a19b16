"""The products of a saved plan, and the rule by which its tiles got them."""

from collections.abc import Iterable
from typing import Any

from tileprint.drawing.color import parse_color
from tileprint.errors import listed, quoted
from tileprint.model.products import (
    MAX_PRODUCTS,
    MAX_SEED,
    PRODUCT_RULES,
    Assortment,
    Product,
    Scheme,
    name_fault,
)
from tileprint.readers.plans.fields import Fields


def assortment_of(plan: Fields, named: Iterable[tuple[int, Any]]) -> Assortment | None:
    """Return the plan's products, or None. `named` pairs each tile's number with its product."""
    wanted = f'a list of up to {MAX_PRODUCTS} of {{"name": ..., "color": ...}}, each name once'
    if not (entries := plan.items("products", wanted)):
        return None
    rule = plan.inner("product_rule", plan.data.get("product_rule", {}))
    shares = rule.items("shares", "a list of percentages") or [None for _ in entries]
    if len(shares) != len(entries):
        rule.refuse("shares", shares, "one percentage for each product")
    products = [
        _product(plan.inner("products", entry, f"product {index}"), _share(rule, share))
        for index, (entry, share) in enumerate(zip(entries, shares, strict=True), 1)
    ]
    if not len({each.name.casefold() for each in products}) == len(products) <= MAX_PRODUCTS:
        plan.refuse("products", entries, wanted)
    by_name = {product.name: product for product in products}
    by_number = {}
    for number, name in named:
        if not (isinstance(name, str) and name in by_name):
            tile = Fields({}, f"{plan.name}, tile {number}")
            tile.refuse("product", name, listed(map(quoted, by_name)))
        by_number[number] = by_name[name]
    seed = rule.whole("seed", rule.data.get("seed", 0), 0, MAX_SEED)
    scheme = Scheme(tuple(products), rule.choice("color_by", PRODUCT_RULES), seed)
    return Assortment(scheme, by_number)


def _product(product: Fields, share: float | None) -> Product:
    name, color = product.data.get("name"), product.data.get("color")
    if not isinstance(name, str):
        product.refuse("name", name, "text")
    if fault := name_fault(name):
        product.refuse("name", name, fault)
    if (parsed := parse_color(color)) is None:
        product.refuse("color", color, 'a color, as in "#d9c7a3"')
    return Product(name, parsed, share)


def _share(rule: Fields, value: Any) -> float | None:
    if value is not None and not 0 < rule.number("shares", value) <= 100:
        rule.refuse("shares", value, "a percentage above 0")
    return None if value is None else float(value)
