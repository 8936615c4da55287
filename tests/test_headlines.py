from bench import summary
from bench.harness import ROOT


def test_the_headline_figures_are_those_of_the_tables():
    page = (ROOT / "docs" / "performance.md").read_text(encoding="utf-8")
    lines = list(summary.headlines(page))
    assert summary.table(lines) in page
    assert summary.table(lines) in (ROOT / "README.md").read_text(encoding="utf-8")
    assert summary.chart(lines) == (ROOT / "docs" / "images" / "speed.svg").read_text(encoding="utf-8")
