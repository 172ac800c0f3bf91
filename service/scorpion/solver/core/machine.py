"""The interpreter's stand-ins for the C types and functions of machine.pxi."""

from typing import TypeAlias

Bits: TypeAlias = int  # 64 of them: a set of cards, or a key
Bytes: TypeAlias = bytes
Buffer: TypeAlias = bytearray
Places: TypeAlias = list[int]
Ints: TypeAlias = list[int]
Words: TypeAlias = list[int]


def bit(index: int) -> Bits:
    return 1 << index


def lowest(bits: Bits) -> int:
    return (bits & -bits).bit_length() - 1


def count(bits: Bits) -> int:
    return bits.bit_count()


def scramble(bits: Bits) -> Bits:
    """The output function of SplitMix64."""
    bits = (bits + 0x9E3779B97F4A7C15) % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return bits ^ bits >> 31


def item(items: tuple[object, ...], index: int) -> object:
    return items[index]


def new_ints(size: int) -> Ints:
    return [0] * size


def new_words(size: int) -> Words:
    return [0] * size


def release(block: object) -> None:
    """The interpreter collects its own garbage."""
