from tieout import demo
from tieout.filings import parses
from tieout.parsing import parse


def test_a_stored_parse_reads_back_as_it_was(conn):
    parsed = parse(next(iter(demo.submissions().values())))

    parse_id = parses.save(conn, parsed)

    assert parsed.facts
    assert parses.load(conn, parse_id) == parsed
    assert parses.blocks(conn, [(parse_id, 7)]) == {(parse_id, 7): parsed.blocks[7]}
    assert parses.save(conn, parsed) == parse_id
