"""The labels that say who speaks in a chat that was saved as text."""

import re

from limbica.patterns import LazyPattern

LABEL_OR_FENCE = LazyPattern(
    r"^(?:[ \t]{0,3}```|(?:\[[^\]\n]{1,40}\] ?)?\*{0,2}"
    r"([^\W\d_][\w.'’-]{0,23}(?: [\w.'’-]{1,24}){0,2})\*{0,2}(?::\*{0,2}(?=\s|\Z)|：))",
    re.MULTILINE,
)
_NOT_A_NAME = LazyPattern(
    r"(?:notes?|todo|warning|error|example|title|date|time|subject|summary|status|source|tags"
    r"|name|description|author|participants|topic|output|result|update|edit|ps|tip|step|pros"
    r"|cons|url|link|created|exported|updated|version|type|info|debug|warn|option|detail)\b",
    re.IGNORECASE,
)


def is_label_of_a_person(label: str) -> bool:
    return not _NOT_A_NAME.pattern.match(label)
