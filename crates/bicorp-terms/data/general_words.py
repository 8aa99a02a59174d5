"""Writes general_words.bin from two vocabularies. README.md beside it names them and gives the format."""

import argparse
import json
import math
import struct
import unicodedata
from collections.abc import Iterator
from pathlib import Path

HASH_BITS = 26
BAND_BITS = 3
FIRST_BAND_RANKS = 4096
# LaBSE's vocabulary opens with single characters, in no order of frequency.
COMMONEST_WORD = "de"
# LaBSE cuts these scripts into characters or syllables, so their words come from XLM-RoBERTa.
UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")


def is_word(text: str) -> bool:
    return bool(text) and all(unicodedata.category(letter)[0] in "LM" for letter in text)


def labse_ranks(path: Path) -> Iterator[tuple[str, int]]:
    pieces = path.read_text(encoding="utf-8").split("\n")
    for rank, piece in enumerate(pieces[pieces.index(COMMONEST_WORD) :], 1):
        if is_word(piece):
            yield piece, rank


def unspaced_ranks(path: Path) -> Iterator[tuple[str, int]]:
    pieces = sorted(json.loads(path.read_bytes())["model"]["vocab"], key=lambda piece: -piece[1])
    for rank, (piece, _) in enumerate(pieces, 1):
        word = piece.removeprefix("▁")
        if is_word(word) and unicodedata.name(word[0], "").startswith(UNSPACED_SCRIPTS):
            yield word, rank


def word_hash(word: str) -> int:
    """The leading bits of 64-bit FNV-1a, after one more product that mixes its last byte in."""
    value = 0xCBF29CE484222325
    for byte in unicodedata.normalize("NFC", word).lower().encode():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return value * 0x9E3779B97F4A7C15 % 2**64 >> (64 - HASH_BITS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labse", type=Path, help="vocab.txt of sentence-transformers/LaBSE")
    parser.add_argument("xlm_roberta", type=Path, help="tokenizer.json of FacebookAI/xlm-roberta-base")
    arguments = parser.parse_args()
    bands: dict[int, int] = {}
    for word, rank in [*labse_ranks(arguments.labse), *unspaced_ranks(arguments.xlm_roberta)]:
        band, key = max(0, math.ceil(math.log2(rank / FIRST_BAND_RANKS))), word_hash(word)
        bands[key] = min(band, bands.get(key, band))
    keys = sorted(bands)
    cells = [(key - before) << BAND_BITS | bands[key] for before, key in zip([0, *keys], keys, strict=False)]
    Path(__file__).with_suffix(".bin").write_bytes(struct.pack(f"<{len(cells)}H", *cells))


if __name__ == "__main__":
    main()
