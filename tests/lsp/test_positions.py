import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol.types import Position
from pygls.workspace import PositionCodec

from anthe.lsp.positions import Positions


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 10), ("utf-16", 5), ("utf-32", 4)])
def test_columns_count_the_agreed_units(encoding, column):
    source = "é\r\n\r🙂é\f\u2028x"
    positions = Positions(source, PositionCodec(encoding))
    assert positions.range(source.index("x"), len(source)).start == Position(2, column)


def test_a_position_past_the_end_stands_for_the_end():
    positions = Positions("ab\r\ncd", PositionCodec())
    assert [positions.offset(Position(*place)) for place in [(0, 9), (1, 9), (7, 0)]] == [2, 6, 6]


@given(st.text("aé🙂\n\f\u2028"), st.sampled_from(["utf-8", "utf-16", "utf-32"]))
def test_offsets_survive_the_round_trip(source, encoding):
    positions = Positions(source, PositionCodec(encoding))
    for offset in range(len(source) + 1):
        assert positions.offset(positions.range(offset, offset).start) == offset
