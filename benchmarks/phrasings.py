"""How many unfamiliar rules are understood: `python -m benchmarks.phrasings [FILE]`, with one rule a line.

Each is printed with its reading, since only a reader can tell whether one is misread.
"""

import sys
from pathlib import Path

import mcref
from mcref.chancery.language.setting import Setting
from mcref.chancery.language.speech import read_law

TARGET = 0.8


def main(path=None):
    lines = Path(path or Path(__file__).with_suffix(".txt")).read_text(encoding="utf-8").splitlines()
    sentences = [line for line in lines if line.strip() and not line.startswith("#")]
    network, understood = mcref.load_map("london"), 0
    for sentence in sentences:
        try:
            said = read_law(sentence, Setting(network, network.goal), 1).reading
            understood += 1
        except mcref.McrefError as error:
            said = f"({error.code})"
        print(f"{sentence}\n    {said}")
    print(f"{understood} of {len(sentences)} understood. The target is {TARGET:.0%}.")
    return 0 if understood >= TARGET * len(sentences) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
