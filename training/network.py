"""The proposer's network in PyTorch, and its training. mcref/chancery/language/proposer/model.py runs the result."""

import time
from collections import Counter
from functools import cache
from random import Random

import numpy as np
import torch
from torch import nn

from mcref.chancery.language.proposer.model import Vocabulary, outputs_for
from mcref.chancery.language.proposer.steps import END, GOAL, LAST_ZONE, RULE, UP_TO, holes_after, steps_of
from training.examples import SETTING

WORD, WIDTH = 96, 192
BATCH, RATE = 48, 4e-3
DROPOUT, WORD_DROPOUT, SMOOTHING = 0.25, 0.07, 0.03

steps_for = cache(lambda rule: steps_of(rule, SETTING))


def vocabulary_for(examples):
    """No station but the goal, and no line, has a step of its own: those come only from what is said."""
    features = Counter(feature for tokens, _ in examples for token in tokens for feature in token.features)
    unsaid, holes = Counter(), {RULE}
    for tokens, rule in examples:
        left = (RULE,)
        for slot, value in steps_for(rule):
            if not any(value in token.values.get(slot, ()) for token in tokens):
                unsaid[slot, GOAL if value == SETTING.goal else value] += 1
            holes.update(left := holes_after(left, (slot, value)))
    steps = [
        (slot, value)
        for (slot, value), count in unsaid.items()
        if value in (END, GOAL, LAST_ZONE, UP_TO)
        or slot[0].isupper()
        or (count > 1 and slot not in ("station", "line"))
    ]
    common = [feature for feature, count in features.items() if count >= (12 if feature[0] == "#" else 3)]
    return {"features": sorted(common), "steps": sorted(steps), "holes": sorted(holes)}


class Network(nn.Module):
    def __init__(self, vocabulary):
        super().__init__()
        self.features = nn.EmbeddingBag(len(vocabulary.features), WORD, mode="sum")
        self.onward, self.back = (
            nn.ModuleList(nn.LSTM(size, WIDTH // 2, batch_first=True) for size in (WORD, WIDTH)) for _ in range(2)
        )
        self.steps, self.holes = nn.Embedding(len(vocabulary.steps), WORD), nn.Embedding(len(vocabulary.holes), WORD)
        self.copied = nn.Linear(WIDTH, WORD)
        self.first, self.second = nn.LSTM(WORD, WIDTH, batch_first=True), nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.look, self.relook = nn.Linear(WIDTH, 2 * WIDTH), nn.Linear(WIDTH, 2 * WIDTH)
        self.mix, self.join = nn.Linear(3 * WIDTH, WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.choose, self.point = nn.Linear(WIDTH, len(vocabulary.steps)), nn.Linear(WIDTH, WIDTH)
        for table in (self.features, self.steps, self.holes):
            nn.init.normal_(table.weight, std=0.2)

    def drop(self, values):
        """One mask for the whole of a sequence."""
        return values * nn.functional.dropout(torch.ones_like(values[:, :1]), DROPOUT, self.training)

    def forward(self, batch):
        """The log probability of each output at each step."""
        indices, offsets, shares, lengths, holes, right, allowed = batch
        states = self.features(indices, offsets, per_sample_weights=shares).view(len(lengths), -1, WORD)
        places = torch.arange(states.shape[1])[None]
        padding = places >= lengths[:, None]
        mirror = torch.where(padding, places, lengths[:, None] - 1 - places)[..., None]

        def mirrored(values):
            return values.gather(1, mirror.expand_as(values))

        for onward, back in zip(self.onward, self.back, strict=True):
            states = self.drop(states)
            states = torch.cat([onward(states)[0], mirrored(back(mirrored(states))[0])], -1)
        states = self.drop(states)

        def attend(layer, query):
            scores = [head @ states.mT for head in layer(query).chunk(2, -1)]
            return torch.cat([each.masked_fill(padding[:, None], -1e9).softmax(-1) @ states for each in scores], -1)

        before = nn.functional.pad(right / right.sum(-1, keepdim=True).clamp(min=1), (0, 0, 1, -1))
        count = len(self.steps.weight)
        fed = before[..., :count] @ self.steps.weight + before[..., count:] @ self.copied(states)
        first = self.first(self.drop(fed + self.holes(holes)))[0]
        seen = self.drop(self.mix(torch.cat([first, attend(self.look, first)], -1)).tanh())
        second = self.second(seen)[0]
        final = self.drop(self.join(torch.cat([second, seen, attend(self.relook, second)], -1)).tanh())
        scores = torch.cat([self.choose(final), self.point(final) @ states.mT], -1)
        return scores.masked_fill(~allowed, -1e9).log_softmax(-1)


class Batches:
    def __init__(self, vocabulary):
        self.vocabulary = vocabulary
        self.met = set()  # the features that training has seen
        self.fixed = cache(lambda hole: vocabulary.choices(hole, [], SETTING.goal))
        self.fixed_outputs = cache(lambda hole: [output for each in self.fixed(hole).values() for output in each])
        self.bag = cache(vocabulary.bag)

    def targets(self, tokens, rule):
        """Each step's hole, right outputs and allowed outputs. None if the sentence does not mention all it needs."""
        holes, found = (RULE,), []
        for step in steps_for(rule):
            if holes[0] not in self.vocabulary.holes:
                return None
            choices, allowed = self.fixed(holes[0]), self.fixed_outputs(holes[0])
            if holes[0][0].islower():
                choices = self.vocabulary.choices(holes[0], tokens, SETTING.goal)
                allowed = [output for each in choices.values() for output in each]
            if not (right := outputs_for(step, choices)):
                return None
            found.append((self.vocabulary.holes[holes[0]], right, allowed))
            holes = holes_after(holes, step)
        return found

    def batch(self, examples, random=None):
        longest, most = (max(len(example[side]) for example in examples) for side in (0, 1))
        indices, offsets, shares = [], [], []
        holes = np.zeros((len(examples), most), np.int64)
        right, allowed = (np.zeros((*holes.shape, len(self.vocabulary.steps) + longest), bool) for _ in range(2))
        for row, (tokens, targets) in enumerate(examples):
            for token in tokens:
                offsets.append(len(indices))
                dropped = random and random.random() < WORD_DROPOUT
                for index, share in self.bag(tuple(f for f in token.features if not dropped or f[0] in "<#")):
                    indices.append(index)
                    shares.append(share)
            offsets += [len(indices)] * (longest - len(tokens))
            for at, (hole, outputs, choices) in enumerate(targets):
                holes[row, at], right[row, at, outputs], allowed[row, at, choices] = hole, True, True
        lengths = [len(tokens) for tokens, _ in examples]
        self.met.update(indices if random else ())
        return tuple(map(torch.as_tensor, (indices, offsets, shares, lengths, holes, right.astype("f"), allowed)))


def log_probabilities(outputs, batch):
    """Of each whole sequence, over every way of making each step."""
    right = batch[5].bool()
    return (outputs.masked_fill(~right, -1e9).logsumexp(-1) * right.any(-1)).sum(-1)


def _progress(network, batches, held_out):
    usable = [(tokens, found) for tokens, rule in held_out if (found := batches.targets(tokens, rule))]
    with torch.no_grad():
        batch = batches.batch(usable)
        scores = log_probabilities(network(batch), batch)
    return f"Held out: loss {-scores.mean():.2f}, and {(scores > -3).sum() / len(held_out):.0%} have a chance of 5%."


def trained(about, examples, epochs, seed, held_out):
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    batches, random = Batches(Vocabulary(**about)), Random(seed)
    network = Network(batches.vocabulary)
    optimiser = torch.optim.AdamW(network.parameters(), RATE, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    for epoch in range(epochs):
        began = time.monotonic()
        usable = [(tokens, found) for tokens, rule in examples.epoch() if (found := batches.targets(tokens, rule))]
        usable.sort(
            key=lambda example: (len(example[0]) + random.gauss(0, 3)) // 8 * 100 + len(example[1]) + random.gauss(0, 2)
        )
        groups = [usable[at : at + BATCH] for at in range(0, len(usable), BATCH)]
        random.shuffle(groups)
        network.train()
        for number, group in enumerate(groups):
            progress = (epoch + number / len(groups)) / epochs
            optimiser.param_groups[0]["lr"] = RATE * min(0.05 + progress * 25, 1, 1.6 * (1.01 - progress))
            batch = batches.batch(group, random)
            outputs, allowed = network(batch), batch[6]
            spread = ((outputs * allowed).sum(-1) / allowed.sum(-1).clamp(min=1)).sum(-1)
            loss = -((1 - SMOOTHING) * log_probabilities(outputs, batch) + SMOOTHING * spread).mean()
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 3)
            optimiser.step()
        network.eval()
        took = time.monotonic() - began
        progress = _progress(network, batches, held_out)
        print(f"Network {seed}, epoch {epoch + 1}, {took:.0f} s. {progress}", flush=True)
    with torch.no_grad():
        network.features.weight[[index for index in range(len(about["features"])) if index not in batches.met]] = 0
    return network
