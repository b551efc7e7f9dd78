"""Breaking clusters into lines. This comes before they are put in order, so each line reads rightly."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence

from gmscreen.documents.typesetting.writing_systems.clusters import Cluster

_BREAKS_AFTER = " \u200b\u3000-–—\u0f0b"
_NEVER_STARTS = " ,.;:!?)]}、。，．；：！？）」』】》〉”’…ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
_NEVER_ENDS = "([{（「『【《〈“‘"
# Thai and Lao have no spaces between words, but these vowels always start a syllable.
_SYLLABLE_STARTS = "เแโใไເແໂໃໄ"
Clusters = Sequence[Cluster]


def _stands_alone(letter: str) -> bool:
    """Return whether a line may break beside a letter, as in Chinese or Japanese but not Korean."""
    return unicodedata.east_asian_width(letter) in "WF" and not "가" <= letter <= "힣"


def _between_words(before: str, after: str) -> bool:
    if after == " " or (before != " " and (after in _NEVER_STARTS or before in _NEVER_ENDS)):
        return False
    if before in _BREAKS_AFTER:
        return before != "-" or not after.isdigit()
    return _stands_alone(before) or _stands_alone(after)


def _between_syllables(before: str, after: str) -> bool:
    return after in _SYLLABLE_STARTS or before == "/"


def _anywhere(before: str, after: str) -> bool:
    return True


def _parted(clusters: Clusters, may_break: Callable[[str, str], bool]) -> Iterator[Clusters]:
    start = 0
    for place in range(1, len(clusters)):
        if may_break(clusters[place - 1].text[-1], clusters[place].text[0]):
            yield clusters[start:place]
            start = place
    yield clusters[start:]


def _trimmed(clusters: Clusters) -> Clusters:
    return clusters[:-1] if clusters and clusters[-1].text == " " else clusters


def width_of(clusters: Clusters) -> float:
    return sum(cluster.width for cluster in clusters)


def widest_word(clusters: Clusters) -> float:
    return max(width_of(_trimmed(word)) for word in _parted(clusters, _between_words))


def _fitting(
    clusters: Clusters, room: float, rules: Sequence[Callable[[str, str], bool]]
) -> Iterator[Clusters]:
    """Yield pieces that each fit a line, split by the first rule that makes them narrow enough."""
    for piece in _parted(clusters, rules[0]):
        if rules[1:] and width_of(_trimmed(piece)) > room:
            yield from _fitting(piece, room, rules[1:])
        else:
            yield piece


def lines_of(clusters: Clusters, room: float) -> Iterator[Clusters]:
    line: list[Cluster] = []
    used = 0.0
    for piece in _fitting(clusters, room, (_between_words, _between_syllables, _anywhere)):
        if line and used + width_of(_trimmed(piece)) > room:
            yield _trimmed(line)
            line, used = [], 0
        line += piece
        used += width_of(piece)
    yield _trimmed(line)
