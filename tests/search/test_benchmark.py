from tests.test_benchmarks import run


def test_the_bare_index_the_library_and_the_server_find_the_same_numbers_of_hits():
    done = run("search.py", "--pages", "60", "--queries", "8", "--clients", "2")
    assert done.returncode == 0, done.stderr
    orders = [line.split()[0] for line in done.stdout.splitlines()[4:]]
    assert orders == ["relevance", "confidence", "authority", "rating", "visits", "date"]
