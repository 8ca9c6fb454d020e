"""Sets of small numbers, held as the bits of an integer."""

from beastmind.jit.decorators import compiled, intrinsic


@intrinsic
def bit_count(members: int) -> int:
    """How many bits are set."""
    return int(members).bit_count()


@intrinsic
def set_bits(members: int) -> list[int]:
    """The set bits, lowest first. Compiled code can only loop over the result."""
    return [member for member in range(int(members).bit_length()) if has_bit(members, member)]


@intrinsic
def nonzero_bits(sets: list[int]) -> int:
    """The indices of the non-zero items of a list field, as a bitset. Compiled, it has no loop."""
    return sum(1 << place for place, members in enumerate(sets) if members)


@compiled
def bit(member: int) -> int:
    return 1 << member


@compiled
def has_bit(members: int, member: int) -> bool:
    return (members >> member) & 1 == 1
