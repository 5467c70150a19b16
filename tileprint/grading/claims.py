"""Tell whether an answer clearly says that its puzzle is impossible.

A program cannot judge free text. So only a listed phrase counts, and only if it is the whole first
clause of a line. "Impossible: the corner is cut off" is a claim, and "Impossible to say" is not.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from tileprint.drawing.wording import Wording

_IGNORED = re.compile("[\u0300-\u036f'‘’`\u00b4\"„“”«»]")
"""Matches accents, apostrophes and quotation marks, which pupils may type or leave out."""
_BREAK_IN_SENTENCE = re.compile(r"(?<=[a-z]{2}),? *+\n *+(?=[a-z])")
_CLAUSE_END = r" ?(?:[^\w\s]|$)"
_QUESTION = r"[^.!:?\uff1f]*+[.! ]*+[?\uff1f\u061f]"
"""Matches the rest of a sentence that ends in a question mark."""


class Claims:
    """The ways to say "impossible" in some wordings, as their tables ``[answer]`` list them."""

    def __init__(self, wordings: Sequence[Wording]):
        lead = _any_of(wordings, "impossible-lead")
        claim = _any_of(wordings, "impossible", "impossible-too")
        because = _any_of(wordings, "because")
        self._claim = re.compile(
            rf"\W*+(?:{lead}:? ){{0,3}}{claim}(?={_CLAUSE_END}| {because}\b)(?!{_QUESTION})"
        )

    def are_in(self, text: str) -> bool:
        """Return whether a line of `text` starts with a claim that is not put as a question."""
        lines = _BREAK_IN_SENTENCE.sub(" ", _without_accents(text)).split("\n")
        return any(self._claim.match(_folded(line)) for line in lines)


def _any_of(wordings: Iterable[Wording], *keys: str) -> str:
    """Return a pattern for any phrase in the wordings' comma-separated lists under `keys`."""
    lists = ",".join(each.phrases[f"answer.{key}"][1] for each in wordings for key in keys)
    phrases = re.split("[,\u3001\uff0c]", _without_accents(lists))
    bare = filter(None, (_folded(phrase).strip(" .!¡") for phrase in phrases))
    return f"(?:{'|'.join(map(re.escape, bare)) or '(?!)'})"


def _without_accents(text: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFD", text))


def _folded(line: str) -> str:
    return " ".join(line.casefold().split())
