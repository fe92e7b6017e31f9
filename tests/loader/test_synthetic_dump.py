import runpy
from pathlib import Path

generate = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "synthetic_dump.py"))["generate"]


def test_a_synthetic_dump_grows_with_its_scale_and_repeats_with_its_seed(dumps):
    pages = [dumps.page(f"Page {n}", f"[[Hub]] [[Page {(n + 1) % 200}|after {n}]]") for n in range(200)]
    sample = dumps.save(dumps.xml(*pages, dumps.page("Hub", "Text"), dumps.page("Centre", redirect="Hub")))
    small = dumps.extract(sample)
    (part,) = generate(sample, dumps.folder / "large", 5)
    large = dumps.extract(part)
    for table in ("concepts", "redirects", "links"):
        assert large.counts[table] == 5 * small.counts[table]
    assert large.counts["surface_forms"] > 4.9 * small.counts["surface_forms"]
    assert large.column("concepts", "inlinks")["Hub"] > 3 * small.column("concepts", "inlinks")["Hub"]
    assert generate(sample, dumps.folder / "again", 5)[0].read_bytes() == part.read_bytes()
