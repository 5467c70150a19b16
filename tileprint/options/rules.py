"""Which options need each other, and which rule each other out."""

from collections.abc import Mapping, Sequence
from typing import Any

from tileprint.errors import InputError, listed
from tileprint.options.table import YARD_SOURCES, Options, dashed
from tileprint.units import Length

_RIVALS = (YARD_SOURCES, ("dpi", "width"))
"""In each group, one option rules out the others."""
_ADD_KEEP = (
    "--plan and --site cannot be used together without --keep. To revise the plan for that site, "
    "add --keep with the tiles that are laid, or --keep none."
)
NEEDS_CELL = "needs the size of a square. Add --cell, as in 250mm."
NEEDS_SITE = "needs a yard that is paved to its edges. Use --site, or --size with --cuts."
_NEEDS = {
    **dict.fromkeys(("joint", "scale"), (("cell", "site", "plan"), NEEDS_CELL)),
    "pattern": (("site", "cuts"), NEEDS_SITE),
    "gap": (("site", "cuts"), "needs a site's measurements. Use --site, or --size with --cuts."),
    "overlay": (("site", "plan"), "needs a site from a drawing. Use --site, or its saved --plan."),
    "keep": (("plan",), "needs the plan whose tiles stay. Add --plan FILE."),
}
"""For each option, the options of which it needs one, and the message if all are missing."""
_SETTLED = {
    "plan": (
        ("statue", "block", "piece", "fillers", "effort", "cuts", "gap", "pattern"),
        "cannot change a saved --plan. Leave it out, revise with --keep, or make a new plan.",
    ),
    "site": (
        ("statue", "block"),
        "counts squares, and a --site has none until it is paved. "
        "Put a [[statue]] or a [[block]] in the file, with its x and y.",
    ),
}
"""For each option that names a file, the options that the file rules out, and the message."""
_DEFAULT_ONLY_WITH = {
    "gap": ("site", "cuts"),
    "pattern": ("site", "cuts"),
    "overlay": ("site", "plan"),
    "keep": ("plan",),
    "fillers": ("k", "size", "map", "plan"),
}
"""A batch's default for each key applies only to the rows that have one of the listed options."""
_SETTLED_BY_KEEP = {
    "keep": (
        ("order", "start", "cuts", "pattern"),
        "cannot be used with --keep, which leaves the kept tiles and their numbers as they are. "
        "Leave it out. Only --order rows may number the other tiles afresh.",
    ),
    "site": _SETTLED["site"],
}
_AFRESH = ("order", "rows")
"""The only ``--order`` that is allowed with ``--keep``. A batch's default order does not count."""


def laid_over(given: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """Return the `given` values, together with the `defaults` that they do not overrule."""
    groups, settled = _rules({**defaults, **given})
    overruled = {name for group in groups if given.keys() & set(group) for name in group}
    overruled.update(name for file in settled if file in given for name in settled[file][0])
    if isinstance(given.get("width"), Length):
        overruled.update(_fixed_sizes(defaults))
    elif isinstance(defaults.get("width"), Length) and _fixed_sizes(given):
        overruled.add("width")
    return {name: value for name, value in defaults.items() if name not in overruled} | dict(given)


def _fixed_sizes(options: Mapping[str, Any]) -> list[str]:
    """Return the names of the options that conflict with a ``--width`` given as a length."""
    names = [name for name in ("scale", "paper") if name in options]
    if options.get("layout") == "sheet":
        names.append("layout")
    return names


def combine(given: Mapping[str, Any], defaults: Mapping[str, Any] | None = None) -> Options:
    """Return the options for parsed values and their `defaults`, or raise if they conflict."""
    merged = laid_over(given, defaults or {})
    for name, needed in _DEFAULT_ONLY_WITH.items():
        if name not in given and all(merged.get(each, False) is False for each in needed):
            merged.pop(name, None)
    groups, settled = _rules(merged)
    if isinstance(merged.get("width"), Length):
        merged, groups = _with_real_width(merged), groups[:1]
    for group in groups:
        if len(rivals := [dashed(name) for name in group if name in merged]) > 1:
            if set(rivals) == {"--plan", "--site"}:
                raise InputError(_ADD_KEEP)
            raise InputError(f"{listed(rivals, 'and')} cannot be used together. Choose one.")
    for file, (names, fault) in settled.items():
        stated = [name for name in names if merged.get(name) and (name, merged[name]) != _AFRESH]
        if file in merged and stated:
            raise InputError(f"{dashed(stated[0])} {fault}")
    for name, (needed, fault) in _NEEDS.items():
        if merged.get(name) and not any(map(merged.get, needed)):
            raise InputError(f"{dashed(name)} {fault}")
    options = Options(**merged)
    if options.cell and options.joint and options.joint.mm >= options.cell.mm:
        raise InputError(
            f"--joint {options.joint.text} leaves no tile in a --cell of {options.cell.text}. "
            "The cell includes the joint, so the joint must be narrower."
        )
    return options


def _rules(
    options: Mapping[str, Any],
) -> tuple[Sequence[Sequence[str]], Mapping[str, tuple[Sequence[str], str]]]:
    """Return the groups of rival options, and the options that each file rules out.

    The rules are looser for a revision, which may change its plan's yard or name a site.
    """
    if "keep" not in options or "plan" not in options:
        return _RIVALS, _SETTLED
    return [[name for name in group if name != "site"] for group in _RIVALS], _SETTLED_BY_KEEP


def _with_real_width(options: dict[str, Any]) -> dict[str, Any]:
    """Return the options with the layout set to a figure, as a ``--width`` in a length implies.

    Raise InputError if another option also sets the size.
    """
    rivals = _fixed_sizes(options)
    if rivals == ["layout"]:
        raise InputError("--width as a length is for --layout figure. For a sheet, use --paper.")
    if rivals:
        rival = dashed(rivals[0])
        raise InputError(f"--width as a length and {rival} both set the size. Choose one.")
    return options | {"layout": "figure"}
