"""A set of squares that is small to store and quick to join, however many it holds."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

import numpy as np
from pydantic_core import core_schema

from rulebook.maps.grid import LONGEST_SIDE, Square
from rulebook.maps.lines import Mask, Numbers

_BYTES = LONGEST_SIDE**2 // 8


class Area:
    """A bit for each square of the largest map, so that resizing a map moves none."""

    def __init__(self, bits: int = 0) -> None:
        self.bits = bits

    @classmethod
    def of(cls, squares: Iterable[tuple[int, int]] | Numbers) -> "Area":
        listed = squares if isinstance(squares, np.ndarray) else list(squares)
        places = np.array(listed, dtype=np.int64).reshape(-1, 2)
        mask = np.zeros((LONGEST_SIDE, LONGEST_SIDE), dtype=np.bool_)
        mask[places[:, 1], places[:, 0]] = True
        return cls.masked(mask)

    @classmethod
    def masked(cls, mask: Mask) -> "Area":
        return cls(int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little"))

    @classmethod
    @cache
    def box(cls, width: int, height: int) -> "Area":
        return cls(sum((2**width - 1) << (y * LONGEST_SIDE) for y in range(height)))

    @cached_property
    def mask(self) -> Mask:
        """Indexed by row, then column."""
        packed = np.frombuffer(self.bits.to_bytes(_BYTES, "little"), dtype=np.uint8)
        unpacked = np.unpackbits(packed, bitorder="little")
        return unpacked.reshape(LONGEST_SIDE, LONGEST_SIDE).astype(np.bool_)

    def row(self, y: int) -> int:
        """A bit for each square of one row, with column A the lowest."""
        return self.bits >> (y * LONGEST_SIDE) & ((1 << LONGEST_SIDE) - 1)

    def __iter__(self) -> Iterator[Square]:
        """In reading order."""
        return (Square(x, y) for y, x in np.argwhere(self.mask).tolist())

    def __contains__(self, square: object) -> bool:
        if not isinstance(square, Square) or not 0 <= min(square) <= max(square) < LONGEST_SIDE:
            return False
        return bool(self.mask[square.y, square.x])

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __or__(self, other: "Area") -> "Area":
        return Area(self.bits | other.bits)

    def __and__(self, other: "Area") -> "Area":
        return Area(self.bits & other.bits)

    def __sub__(self, other: "Area") -> "Area":
        return Area(self.bits & ~other.bits)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Area) and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)

    def __repr__(self) -> str:
        return f"Area({' '.join(map(str, self))})"

    def __str__(self) -> str:
        return b64encode(zlib.compress(self.bits.to_bytes(_BYTES, "little"))).decode()

    @classmethod
    def parsed(cls, text: object) -> "Area":
        if isinstance(text, cls):
            return text
        try:
            packed = zlib.decompressobj().decompress(b64decode(str(text)), _BYTES)
        except zlib.error as error:
            raise ValueError("This is not a set of squares") from error
        return cls(int.from_bytes(packed, "little"))

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls.parsed,
            json_schema_input_schema=core_schema.str_schema(),
            serialization=core_schema.to_string_ser_schema(),
        )


NOWHERE = Area()
