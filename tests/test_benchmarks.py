import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def run(script, *arguments):
    command = [sys.executable, ROOT / "benchmarks" / script, *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_every_build_of_the_records_benchmark_gives_all_its_records():
    done = run("records.py", "--records", "50")
    assert done.returncode == 0, done.stderr
    rows = [line.split() for line in done.stdout.splitlines()[3:]]
    found = {build: (int(few), int(many)) for build, _, few, _, many, _ in rows}
    builds = ["cards", "rows", "siblings", "breaks", "one-line", "paths", "rate-rows", "rate-list"]
    assert found == dict.fromkeys(builds, (5, 50))


def test_the_speed_benchmark_runs_on_the_examples():
    done = run("speed.py", "examples")
    assert done.returncode == 0, done.stderr
    assert "getess, bytes to abstracts" in done.stdout


def test_the_crawl_benchmark_serves_the_examples_and_finds_their_facts():
    done = run("crawl.py", "focus", "examples/www.hotel-nebelkraehe.example")
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[3].endswith(": 100.0%")


def test_the_serve_benchmark_gets_right_answers_beside_its_runaways():
    done = run("serve.py", "--triples", "4000", "--requests", "10", "--rounds", "1", "--clients", "2")
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("4,000 triples") and "beside 4 runaway / alone" in done.stdout


def test_the_store_benchmark_writes_copies_of_a_site_and_queries_them():
    done = run("store.py", "examples/www.hotel-nebelkraehe.example", "--pages", "20")
    assert done.returncode == 0, done.stderr
    assert "with the last write" in done.stdout and "The view companies" in done.stdout


def test_the_patterns_benchmark_reads_each_of_its_pages():
    done = run("patterns.py", "pages", "--length", "300", "--max-ratio", "inf")
    assert done.returncode == 0, done.stderr
    assert "pages: 44 timed" in done.stdout
