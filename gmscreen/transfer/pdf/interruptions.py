"""Moving a boxed stat block or sidebar out of the sentence that it interrupts."""

import re
from collections.abc import Callable, Sequence

from gmscreen.transfer.pdf.lines import Line

_LONGEST = 150  # lines of an interruption
_CUT_SHORT = re.compile(r"(?:\S+ ){4,}[a-z]+,?")
_WORDS = re.compile(r"[a-z]+[,.]? \S+ \S+")


def _takes_up_a_sentence(before: Line, line: Line) -> bool:
    """Return whether a column starts in mid-sentence, though the last one ended with a whole sentence."""
    starts_a_column = line.gap < 0 or line.page != before.page or before.text.startswith("![")
    return starts_a_column and before.text[-1] in ".!?)" and bool(_WORDS.match(line.text))


def uninterrupted(lines: Sequence[Line], is_a_heading: Callable[[Line], bool]) -> list[Line]:
    """Return lines in which anything with a heading that splits a sentence follows its section."""
    ordered, cut = list(lines), 0
    for place in range(1, len(ordered)):
        before, line = ordered[place - 1 : place + 1]
        if is_a_heading(line) and not is_a_heading(before) and _CUT_SHORT.fullmatch(before.text):
            cut = place
        elif cut and _takes_up_a_sentence(before, line):
            broken = ordered[cut - 1]
            if place - cut < _LONGEST and line.page - broken.page <= 1 and line.size == broken.size:
                headings = (n for n in range(place, len(ordered)) if is_a_heading(ordered[n]))
                stop = next(headings, len(ordered))
                ordered[place] = line._replace(gap=-1, frame=broken.frame)
                ordered[cut:stop] = *ordered[place:stop], *ordered[cut:place]
                cut += stop - place
                cut *= bool(_CUT_SHORT.fullmatch(ordered[cut - 1].text))  # it may be split again
            else:
                cut = 0
    return ordered
