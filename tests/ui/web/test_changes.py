import pytest


@pytest.mark.parametrize(
    ("scope", "action"),
    [("topic", "star"), ("topic", "follow"), ("topic", "dismiss"), ("story", "follow"), ("story", "dismiss")],
)
def test_a_button_can_be_pressed_twice_and_released_twice(harbour, web, monitor, scope, action):
    for verb, is_on in (action, True), (action, True), (f"un{action}", False), (f"un{action}", False):
        assert web.post(f"/{scope}/1/{verb}").status == 303
        assert monitor.in_force(action, 1, scope=scope) == is_on
        button = web.get(f"/{scope}/1").html.css_first(f"#{action}-{scope}-1")
        assert button.attrs["aria-pressed"] == str(is_on).lower()
    assert len(monitor.corrections()) == 2


def test_a_dismissal_returns_to_the_page_and_can_be_undone(harbour, web):
    assert web.post("/topic/3/dismiss", back="?since=6h").headers["Location"] == "../../?since=6h&done=1"
    page = web.get("/?since=6h&done=1")
    assert page.texts("#emerging h3") == []
    assert page.html.css_first("#notice button").attrs["formaction"] == "./undo/1"
    assert web.get("/saved").links("#correction-1") == ["./topic/3"]
    web.post("/undo/1")
    assert web.get("/").texts("#emerging h3") == ["Ferry strike halts the port"]
    assert "undone already" in web.post("/undo/1").text


def test_what_is_followed_is_listed_under_todays_id(harbour, news, web):
    web.post("/topic/3/follow")
    web.post("/story/1/follow")
    web.post("/story/1/unfollow")
    news.merge(3, 2)
    assert web.get("/saved").links(".rows") == ["./topic/2"]


def test_a_note_outlives_a_slip_and_can_be_cleared(harbour, web, monitor):
    web.post("/topic/3/star", note="Ring the harbour master")
    web.post("/topic/3/unstar")
    web.post("/topic/3/star")
    assert web.get("/saved").texts(".remark") == ["Ring the harbour master"]
    assert web.post("/topic/3/star", note="x" * 1001).status == 400
    web.post("/topic/3/star", note="")
    assert monitor.topic(3).note == ""


def test_a_topic_that_was_merged_meanwhile_is_not_dismissed_with_its_survivor(harbour, news, web, monitor):
    news.merge(3, 1)
    answer = web.post("/topic/3/dismiss")
    assert answer.status == 400 and "now part of topic 1" in answer.text
    assert monitor.corrections() == []


@pytest.mark.parametrize(
    "back", ["//example.org", "https://example.org", "../../x", "\\\\example.org", "a\r\nb"]
)
def test_a_form_leads_to_no_other_site(harbour, web, back):
    assert web.post("/topic/3/unstar", back=back).headers["Location"] == "../../"
