import pytest

from monitor.item import Item, shortened


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ferry runs", "Ferry runs"),
        ("Ferry services resume", "Ferry…"),
        ("Port shut again", "Port shut…"),
        ("港口今天恢復通航首班渡輪", "港口今天恢復通航首…"),
    ],
)
def test_a_long_text_ends_in_an_ellipsis_after_a_whole_word(text, expected):
    assert shortened(text, 10) == expected


def test_a_summary_stands_in_for_a_missing_title():
    assert Item("1", "", "Harbour cranes " * 20, 0).headline == ("Harbour cranes " * 9).strip() + "…"
    assert Item("2", "", "快訊 " + "港" * 200, 0).headline == "快訊 " + "港" * 136 + "…"
