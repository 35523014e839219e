"""Fits the proposer to talk.tsv and writes its weights into the package: `python -m training.fit [FOLDER]`.

It needs the `train` extra, and takes about half an hour of one core for each network. Those in FOLDER are reused.
Each network is kept from a different twentieth of the rows, and the ranking is fitted to its guesses at those.
"""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch

from mcref.chancery.language.proposer.candidates import candidates, meaning_of
from mcref.chancery.language.proposer.model import WEIGHTS, Model
from training.examples import SETTING, TALK, Examples, english_words, read_rows
from training.network import Batches, Network, log_probabilities, steps_for, trained, vocabulary_for

NETWORKS, EPOCHS, FOLDS = 2, 30, 20
RUN = 20  # rows in a row go to one fold, since neighbours are often in one voice
SHRINKAGE = 0.5


def split(rows, fold):
    return ([row for n, row in enumerate(rows) if (n // RUN % FOLDS == fold) == held] for held in (False, True))


def stored(about, networks):
    arrays = {f"{n}/{name}": value.half().numpy() for n, each in enumerate(networks) for name, value in each.items()}
    return {"about": json.dumps(about | {"networks": len(networks)}), **arrays}


def check_agreement(model, state, examples):
    """The package runs the network in NumPy, which must give what PyTorch does."""
    network, batches = Network(model.vocabulary).eval(), Batches(model.vocabulary)
    network.load_state_dict(state)
    for tokens, rule in examples:
        if targets := batches.targets(tokens, rule):
            batch, steps = batches.batch([(tokens, targets)]), tuple(steps_for(rule))
            ours = model.guesses(tokens, SETTING.goal, [steps]).get(steps)
            if ours is not None and abs(ours - log_probabilities(network(batch), batch).item()) > 0.05:
                raise AssertionError(f"NumPy and PyTorch disagree on {rule}")


def choices(model, rows):
    """For each row whose meaning is among its candidates: their features, and which one is meant."""
    for row in rows:
        found = candidates(row.said, SETTING, row.move, model)
        meanings = [meaning_of(candidate.rule, SETTING) for candidate in found]
        if (meant := meaning_of(row.rule, SETTING)) in meanings:
            yield [candidate.features for candidate in found], meanings.index(meant)


def ranking(chosen):
    """The weights of a conditional logit."""
    names = sorted({name for features, _ in chosen for each in features for name in each})
    tables = [torch.tensor([[float(each.get(name, 0)) for name in names] for each in rows]) for rows, _ in chosen]
    table = torch.nn.utils.rnn.pad_sequence(tables, batch_first=True)
    padding = torch.arange(table.shape[1])[None] >= torch.tensor([len(each) for each in tables])[:, None]
    weights, meant = torch.zeros(len(names), requires_grad=True), torch.tensor([index for _, index in chosen])
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss():
        optimiser.zero_grad()
        scores = (table @ weights).masked_fill(padding, -1e9)
        total = torch.nn.functional.cross_entropy(scores, meant, reduction="sum") + SHRINKAGE * weights.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    return {name: round(weight, 3) for name, weight in zip(names, weights.tolist(), strict=True)}


def main(folder):
    rows, folder = read_rows(TALK), Path(folder)
    english = english_words(rows)
    everything = Examples(rows, english, 0)
    if not (folder / "about.json").exists():
        (folder / "about.json").write_text(json.dumps(vocabulary_for(everything.each_once())))
    vocabulary = json.loads((folder / "about.json").read_text())
    about, networks, chosen = vocabulary | {"english": sorted(english), "ranking": {}}, [], []
    for fold in range(NETWORKS):
        taught, held_out = split(rows, fold)
        tests, path = [everything.as_said(row) for row in held_out], folder / f"net{fold}.pt"
        if not path.exists():
            torch.save(trained(vocabulary, Examples(taught, english, fold), EPOCHS, fold, tests).state_dict(), path)
        networks.append(torch.load(path))
        alone = Model(stored(about, networks[-1:]))
        check_agreement(alone, networks[-1], tests[::20])
        chosen += choices(alone, held_out)
    about["ranking"] = ranking(chosen)
    print(f"Ranked by {about['ranking']}")
    np.savez_compressed(WEIGHTS, **stored(about, networks))


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else tempfile.mkdtemp())
