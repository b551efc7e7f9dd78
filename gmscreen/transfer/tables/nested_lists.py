"""Bullets that are indented under other bullets."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

_ITEM = re.compile(r"([ \t]*)[-*+•] +(\S.*)")


def flattened(numbered: Sequence[tuple[int, str]], title_form: str = "{}:") -> Iterator[tuple[int, str]]:
    """Yield lines with their lists made flat, so that an inner bullet is never a row beside its parent.

    If every outer bullet has several inner ones and no number, each is the title of a list, written
    in `title_form`. Otherwise inner bullets go on with their parent's row.
    """
    for is_list, group in groupby(numbered, key=lambda line: bool(_ITEM.fullmatch(line[1]))):
        run = list(group)
        items = [found for _, text in run if (found := _ITEM.fullmatch(text))] if is_list else []
        depths = [len(item[1].expandtabs(4)) for item in items]
        is_inner = [depth > depths[0] + 1 for depth in depths]
        if not any(is_inner):
            yield from run
            continue
        is_over_inner = [*is_inner[1:], False]
        has_titles = all(
            is_inner[place + 1 : place + 3] == [True, True] and not item[2][0].isdecimal()
            for place, item in enumerate(items)
            if not is_inner[place]
        )
        for (number, text), item, inner, over in zip(run, items, is_inner, is_over_inner, strict=True):
            words = item[2].rstrip()
            if has_titles:
                yield number, text if inner else title_form.format(words.rstrip(":"))
            elif inner:
                yield number, f"{words.rstrip(':')}{';' if over else ''}"
            else:
                yield number, f"- {words.rstrip(':')}:" if over else text
