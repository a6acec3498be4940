"""Fuzz one reader with atheris, which is no dependency: pip install atheris.

python -m fuzz.run TARGET FOLDER [libFuzzer's options, such as -max_total_time=120]

FOLDER keeps the corpus from run to run. A failure does not end the run: the first input that fails at each place is
saved in FOLDER, beside its traceback. Run one again by naming its file among the options.
"""

import importlib
import sys
import traceback
from pathlib import Path

import atheris

TARGETS = ("values", "html", "grammars", "lists")


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nThe targets are: {', '.join(TARGETS)}.")
    _, name, where, *options = sys.argv
    with atheris.instrument_imports(include=["getess"], enable_loader_override=False):
        target = importlib.import_module(f"fuzz.{name}")
    folder = Path(where, name)
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    words = ("".join(f"\\x{byte:02x}" for byte in word.encode()[:60]) for word in target.words() if word)
    (folder / "words.dict").write_text("".join(f'"{word}"\n' for word in words))

    def attempt(data: bytes) -> None:
        try:
            target.attempt(data)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            place = next((frame for frame in reversed(frames) if "/getess/" in frame.filename), frames[-1])
            saved = folder / f"failure-{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
            if not saved.exists():
                saved.write_bytes(data)
                saved.with_suffix(".txt").write_text(traceback.format_exc(), errors="backslashreplace")
                print(f"Saved {saved}", file=sys.stderr)

    inputs = [] if any(not option.startswith("-") for option in options) else [str(corpus)]
    settings = [f"-dict={folder}/words.dict", f"-artifact_prefix={folder}/", f"-max_len={target.MAX_BYTES}"]
    atheris.Setup([sys.argv[0], *settings, "-timeout=60", "-print_final_stats=1", *options, *inputs], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
