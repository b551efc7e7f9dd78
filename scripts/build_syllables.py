"""Rebuild the syllable list from CMUdict: python scripts/build_syllables.py path/to/cmudict.dict"""

import gzip
import re
import sys
from collections import defaultdict
from pathlib import Path

from gmrules.dawn_guard.spelling import guess
from gmrules.dawn_guard.syllables import SHORT_WORD, is_head

TARGET = Path(__file__).parent.parent / "rules/gmrules/dawn_guard/syllables.txt.gz"


def main(dictionary: Path) -> None:
    counts = {}
    for line in dictionary.read_text(encoding="utf-8").splitlines():
        word, *sounds = line.partition("#")[0].split()
        # Vowel sounds carry a stress digit. Later pronunciations, "word(2)", don't match the pattern.
        count = sum(sound[-1].isdigit() for sound in sounds)
        if count and re.fullmatch("[a-z]+('[a-z]+)*", word):
            counts[word] = count
    heads = {word for word, count in counts.items() if is_head(word, count)}
    by_count = defaultdict(list)
    for word, count in counts.items():
        guessable = len(word) > SHORT_WORD and re.search("[aeiouy]", word) and guess(word, heads) == count
        if word in heads or not guessable:
            by_count[count].append(word)
    text = "\n".join(f"{count} {' '.join(words)}" for count, words in sorted(by_count.items()))
    TARGET.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
