"""The words of a drawing. ``templates/wording.toml`` has them all."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Wording:
    phrases: Mapping[str, Sequence[str]]
    """By their dotted keys, each as ``[for one, for any other count]``."""

    def say(self, key: str, **values: object) -> str:
        """A phrase, filled in. A `count` picks its singular or plural."""
        phrase = self.phrases[key][values.get("count") != 1]
        return PLACEHOLDER.sub(lambda name: str(values.get(name[1], name[0])), phrase)
