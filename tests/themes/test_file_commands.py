import json

import pytest

from monitor.evaluation.agreement import agreement
from tests.themes.subjects import headlines

TEXTS, LABELS = headlines(15)


@pytest.fixture
def file(tmp_path):
    def write(rows):
        path = tmp_path / "news.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return write


@pytest.fixture
def labelled(file):
    return file({"id": f"n{n}", "title": text, "label": LABELS[n]} for n, text in enumerate(TEXTS))


def parsed(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_cluster_prints_a_row_an_item(cli, labelled):
    rows = parsed(
        cli("cluster", labelled, "--method", "som", "--grid", "random", "-k", 4, "--format", "jsonl")
    )
    assert [row["id"] for row in rows] == [f"n{n}" for n in range(60)]
    assert agreement(LABELS, [row["cluster"] for row in rows]).f_measure == 1


def test_the_table_has_a_labelled_row_a_cluster(cli, labelled):
    lines = cli("cluster", labelled).stdout.splitlines()[2:]
    assert [line.split()[:2] for line in lines] == [[str(n), "15"] for n in range(4)]
    assert "銀行" in lines[3]


def test_a_bad_row_is_named_and_the_rest_are_clustered(cli, file):
    result = cli("cluster", file([{"title": "typhoon"}, {}, {"title": "striker"}]), "--format", "jsonl")
    assert result.exit_code == 1 and "line 2" in result.stderr and len(parsed(result)) == 2


def test_fewer_clusters_than_asked_for_is_said(cli, file):
    assert "only 1 of the 2" in cli("cluster", file([{"title": "typhoon"}] * 3), "-k", 2).stderr


def test_an_empty_file_is_explained(cli, file):
    result = cli("cluster", file([]))
    assert result.exit_code == 1 and "news.jsonl" in result.stderr


def test_evaluate_takes_k_from_the_labels(cli, labelled):
    rows = parsed(
        cli("evaluate", labelled, "--method", "pam", "--method", "som", "--runs", 2, "--format", "jsonl")
    )
    assert [(row["method"], row["clusters"], row["f_measure"], row["lwdi"] is None) for row in rows] == [
        ("pam", 4, 1, True),
        ("som", 4, 1, False),
    ]


def test_evaluate_leaves_out_a_method_that_does_not_scale(cli, labelled, monkeypatch):
    monkeypatch.setattr("monitor.themes.methods.QUADRATIC_LIMIT", 10)
    result = cli("evaluate", labelled)
    assert "Left out pam" in result.stderr and "clara" in result.stdout and result.exit_code == 0


def test_evaluate_needs_labels(cli, file):
    assert "has a `label`" in cli("evaluate", file([{"title": "typhoon"}])).stderr
