import pytest

from monitor.config.loading import load_config
from monitor.errors import MonitorError


@pytest.mark.parametrize(
    ("alerts", "complaint"),
    [
        ("quiet_hours: 23-7", "23:00-07:00"),
        ("timezone: Asia/Taipai", "Asia/Taipai"),
        ("watchlists: [{name: a, none: [b]}]", "`any` or `all`"),
        ("mutes: [{any: [' ']}]", "empty"),
        ("channels: [{name: a}]", "one address"),
        ("channels: [{name: a, webhook: 'tgram://s3cr3t'}]", "under `apprise`"),
        ("channels: [{name: a, apprise: 'x://s3cr3t', watchlists: [chips]}]", "not a watchlist"),
        ("channels: [{name: a, apprise: 'x://s3cr3t'}, {name: a, apprise: 'y://'}]", "two channels"),
    ],
)
def test_mistakes_are_named_without_secrets(tmp_path, alerts, complaint):
    path = tmp_path / "feeds.yaml"
    path.write_text(f"feeds: [{{url: 'https://a.example/rss'}}]\nalerts:\n  {alerts}")
    with pytest.raises(MonitorError, match=complaint) as caught:
        load_config(path)
    assert "s3cr3t" not in str(caught.value)
