"""Topics with and without the semantic term, through `monitor replay`. Needs the `semantic` extra."""

from benchmarks.replays import STORIES, mean_of, replay_scores
from benchmarks.shared import SHARED, print_table

if __name__ == "__main__":
    bilingual = SHARED / "data" / "bilingual" / "zh-en.jsonl"
    runs = {"Without": (), "With --semantic": ("--semantic",)}
    crossing = {name: replay_scores(bilingual, *options) for name, options in runs.items()}
    print_table(
        ["zh-en", "cross_f1", "Precision"],
        ([n, s["cross_f1"], s["cross_precision"]] for n, s in crossing.items()),
    )
    stories = {
        name: [replay_scores(stream, *options) for stream in STORIES] for name, options in runs.items()
    }
    print_table(
        ["B-cubed F1", *(stream.stem for stream in STORIES), "Mean"],
        ([name, *(s["bcubed_f1"] for s in [*scores, mean_of(scores)])] for name, scores in stories.items()),
    )
