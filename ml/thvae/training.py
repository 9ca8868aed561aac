"""Trains either kind of model in turns, between which it can be saved and resumed elsewhere."""

import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch

from ml.errors import ExplainedError
from ml.thvae import storage
from ml.thvae.batches import Batch, shuffled_batches
from ml.thvae.corpus import Corpus, build_corpus
from ml.thvae.held_out import Report, measure
from ml.thvae.presets import KINDS, PRESETS, Preset
from ml.thvae.segments import Timeline
from ml.thvae.text import Passage

WARM_UP_STEPS, LAST_RATE_SHARE = 20, 0.05
LARGEST_GRADIENT = 1.0
# A pass over little text counts as this many steps, or training would end before copying is learnt.
FEWEST_STEPS_PER_PASS = 6

# Told, after each step, the seconds trained in all and that step's loss in nats per token.
OnStep = Callable[[float, float], None]


@dataclass(slots=True)
class Run:
    """With the weights and the optimiser's moments, all that resuming needs."""

    seed: int
    budget_seconds: float
    plain: bool
    fingerprint: str
    loss_before: float
    seconds: float = 0.0
    steps: int = 0


class Training:
    """Made by `start` or `resume`."""

    def __init__(self, kind: str, network: storage.Network, corpus: Corpus, run: Run) -> None:
        self.kind, self.network, self.corpus, self.run = kind, network, corpus, run
        self.preset = network.preset
        self._device = network.decoder.slot_positions.device
        self._weights = [weight for weight in network.parameters() if weight.requires_grad]
        self._optimiser = torch.optim.Adam(self._weights, self.preset.learning_rate, fused=True)
        self._mixed = self._device.type == "cuda" and not run.plain
        self._scaler = torch.amp.GradScaler(self._device.type, enabled=self._mixed)
        self._steps_per_pass = math.ceil(len(corpus.training) / self.preset.batch_size)
        self._batches: list[list[Passage]] = []

    @classmethod
    def start(
        cls,
        kind: str,
        timelines: Sequence[Timeline],
        preset: str | Preset,
        *,
        minutes: float,
        seed: int = 0,
        plain: bool = False,
        device: str | None = None,
    ) -> "Training":
        """`plain` turns off mixed precision and batching by length, to compare their speed."""
        if kind not in KINDS:
            raise ExplainedError(f"The models that can be trained are {' and '.join(KINDS)}.")
        if isinstance(preset, str):
            if preset not in PRESETS:
                raise ExplainedError(f"The presets are {', '.join(PRESETS)}.")
            preset = PRESETS[preset]
        if not minutes > 0:
            raise ExplainedError("The time for training must be more than 0 minutes.")
        corpus = build_corpus(kind, timelines, preset, seed)
        network = storage.new_network(kind, preset, seed).to(storage.choose_device(device))
        loss_before = measure(network, corpus.held_out).loss
        run = Run(seed, 60 * minutes, plain, corpus.fingerprint(), loss_before)
        return cls(kind, network, corpus, run)

    @classmethod
    def resume(
        cls, path: Path, timelines: Sequence[Timeline], *, device: str | None = None
    ) -> "Training":
        """Carries on from `save_state`, given the same timelines in the same order."""
        kind, network, notes, moments = storage.load(path)
        if not notes:
            raise ExplainedError(f"{path.name} is a finished model, which cannot be resumed.")
        run = Run(**notes)
        corpus = build_corpus(kind, timelines, network.preset, run.seed)
        if corpus.fingerprint() != run.fingerprint:
            raise ExplainedError(
                "The timelines have changed since this training began. Start a new training."
            )
        training = cls(kind, network.to(storage.choose_device(device)), corpus, run)
        state = training._optimiser.state_dict()
        for name, moment in moments.items():
            _, index, part = name.split(".")
            state["state"].setdefault(int(index), {})[part] = moment
        training._optimiser.load_state_dict(state)
        return training

    @property
    def progress(self) -> float:
        """From 0 to 1: the share used of the time, or of the passes if that is larger."""
        passes = self.preset.thvae_passes if self.kind == "thvae" else self.preset.skeleton_passes
        most_steps = passes * max(self._steps_per_pass, FEWEST_STEPS_PER_PASS)
        return min(1, max(self.run.seconds / self.run.budget_seconds, self.run.steps / most_steps))

    @property
    def finished(self) -> bool:
        return self.progress >= 1

    def train(self, seconds: float = math.inf, on_step: OnStep | None = None) -> None:
        """Takes whole steps until `seconds` more have passed or the training is finished.

        `on_step` may raise to stop early; the training can still be saved.
        """
        until = self.run.seconds + seconds
        while self.run.seconds < until and not self.finished:
            started = time.perf_counter()
            # Seeding each step makes the result independent of where training was interrupted.
            seed = random.Random(f"{self.run.seed} step {self.run.steps}").getrandbits(63)
            with torch.random.fork_rng([self._device] if self._device.type == "cuda" else []):
                torch.manual_seed(seed)
                loss = self._step(self._next_passages())
            self.run.steps += 1
            self.run.seconds += time.perf_counter() - started
            if on_step:
                on_step(self.run.seconds, loss)

    def report(self) -> Report:
        after = measure(self.network, self.corpus.held_out)
        if self.kind == "skeleton":
            return Report(self.run.loss_before, after.loss)
        shuffled = measure(self.network, self.corpus.held_out, shuffle_latents=True)
        return Report(self.run.loss_before, after.loss, shuffled.loss, after.kl_per_group)

    def save_state(self, path: Path) -> None:
        moments = {
            f"optimiser.{index}.{part}": moment
            for index, parts in self._optimiser.state_dict()["state"].items()
            for part, moment in parts.items()
        }
        storage.save(path, storage.Stored(self.kind, self.network, asdict(self.run), moments))

    def save_checkpoint(self, path: Path) -> None:
        storage.save(path, storage.Stored(self.kind, self.network, notes={}, extra_tensors={}))

    def _next_passages(self) -> list[Passage]:
        passes, index = divmod(self.run.steps, self._steps_per_pass)
        if index == 0 or not self._batches:
            order = random.Random(f"{self.run.seed} pass {passes}")
            self._batches = shuffled_batches(
                self.corpus.training, self.preset.batch_size, order, by_length=not self.run.plain
            )
        return self._batches[index]

    def _step(self, passages: list[Passage]) -> float:
        warm_up = min(1, (self.run.steps + 1) / WARM_UP_STEPS)
        decay = max(LAST_RATE_SHARE, (1 + math.cos(math.pi * self.progress)) / 2)
        self._optimiser.param_groups[0]["lr"] = self.preset.learning_rate * warm_up * decay

        self.network.train()
        tokens = sum(len(passage.words) for passage in passages)
        with torch.autocast(self._device.type, enabled=self._mixed):
            losses = self.network(Batch.of(passages, self._device))
        objective = self.network.objective(losses, len(passages), self.progress) / tokens
        if not objective.isfinite():
            raise ExplainedError("The training diverged. Start again with another seed.")
        self._scaler.scale(objective).backward()
        self._scaler.unscale_(self._optimiser)
        torch.nn.utils.clip_grad_norm_(self._weights, LARGEST_GRADIENT)
        self._scaler.step(self._optimiser)
        self._scaler.update()
        self._optimiser.zero_grad()
        return float(losses.reconstruction.detach()) / tokens
