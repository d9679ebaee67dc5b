"""Train and keep the replicates of two groups of a run. They are stored in the run's folder."""

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from joblib import Parallel, cpu_count, delayed

from sweat_core.errors import SweatError
from sweat_core.models.pair import Pair
from sweat_core.paper.checks.retraining import Draws, Replicate, retrain
from sweat_core.paper.checks.splits import (
    Split,
    cluster_sizes,
    effective_clusters,
    repeated_share,
    resample,
    shuffle,
)
from sweat_core.storing import as_unwritable, remove, write_atomically
from sweat_core.training.compass import TokensRead, totalled
from sweat_core.training.runs import Run

VERSION = 2  # in the folder's name. Version 1 has the same files, but let copies of a text part.
FEWEST_REPLICATES, DEFAULT_REPLICATES, MOST_REPLICATES = 2, 39, 999
_NEGLIGIBLE_REPEATS = 0.01  # of the tokens
FEWEST_CLUSTERS = 4  # with 3 against 3, one shuffle in ten is the split itself or its mirror
_TOKENS_A_SECOND = 3e6  # on one modest core, at the default settings


def check_count(replicates: int) -> None:
    if not FEWEST_REPLICATES <= replicates <= MOST_REPLICATES:
        raise SweatError(f"Choose between {FEWEST_REPLICATES} and {MOST_REPLICATES} replicates.")


class ReplicateKind(StrEnum):
    SHUFFLED = "shuffled"
    RESAMPLED = "resampled"


def _name(kind: ReplicateKind, number: int) -> str:
    return f"{kind}-{number:03}.npy"


class Cost(NamedTuple):
    trainings: int
    seconds: float
    size: int  # in bytes

    def __str__(self) -> str:
        minutes = round(self.seconds / 60)
        time = f"roughly {minutes:,} min" if minutes else "under a minute"
        return f"{time} and {max(self.size / 1e6, 1):,.0f} MB of disk"


@dataclass(frozen=True, eq=False)
class Replicates:
    """Train, store and read the replicates of two models of one run.

    They hold every word that both models have, so no change of words needs new ones.
    """

    run: Run
    pair: Pair

    @classmethod
    def of(cls, pair: Pair, model_paths: Sequence[Path | None]) -> Self:
        """Find the models' replicates, or raise with the reason why they can have none."""
        replicates = cls._beside(pair, model_paths)
        corpus = replicates.run.corpus
        for group, documents in zip(replicates._groups, replicates._split, strict=True):
            if (clusters := len(cluster_sizes(corpus, documents))) < FEWEST_CLUSTERS:
                raise SweatError(
                    f"Retraining needs {FEWEST_CLUSTERS} or more independent sources "
                    f"a group, and “{corpus.groups[group]}” has {clusters}. Train again with "
                    "the texts divided into their documents, or with finer sources."
                )
        return replicates

    @classmethod
    def stock(cls, pair: Pair, model_paths: Sequence[Path | None]) -> frozenset[tuple[str, int]]:
        """List the stored files with their dates, to tell quickly that an answer still holds."""
        try:
            with os.scandir(cls._beside(pair, model_paths).folder) as entries:
                files = (one for one in entries if one.name.endswith(".npy"))
                return frozenset((one.name, one.stat().st_mtime_ns) for one in files)
        except (SweatError, OSError):
            return frozenset()

    @classmethod
    def _beside(cls, pair: Pair, model_paths: Sequence[Path | None]) -> Self:
        runs = list(filter(None, map(Run.of, pair.models, model_paths)))
        if not runs:
            raise SweatError(
                "Retraining needs the texts, and these models came without them. Train them from "
                "the texts with SWEAT, and keep them beside the folder of that run."
            )
        checksums = {model.checksum for model in pair.models}
        if len(checksums.intersection(runs[0].checksums.values())) < 2:
            raise SweatError(
                "Retraining needs two different models that were trained together, on one compass. "
                "Train both from your texts in one go."
            )
        return cls(runs[0], pair)

    @property
    def folder(self) -> Path:
        return self._folder(1) if self._folder(1).is_dir() else self._folder(VERSION)

    @property
    def part_copies(self) -> bool:
        """Tell whether the replicates took repeats for independent texts, understating chance."""
        old = self.folder == self._folder(1)
        return old and repeated_share(self.run.corpus, self._split) > _NEGLIGIBLE_REPEATS

    @property
    def clusters(self) -> float:
        return effective_clusters(self.run.corpus, self._split)

    def stored(self, kind: ReplicateKind) -> int:
        """Count the stored replicates up to the first gap, whichever of them ended first."""
        names = {path.name for path in self.folder.glob("*.npy")}
        return next(number for number in count() if _name(kind, number) not in names)

    def draws(self, kind: ReplicateKind, most: int = MOST_REPLICATES) -> Draws:
        if (stored := min(self.stored(kind), most)) < FEWEST_REPLICATES:
            raise SweatError("Not run yet: it needs the models to be retrained.")
        return Draws(_OnDisk(self, [self._path(kind, n) for n in range(stored)]), self._index)

    def cost(self, shuffles: int) -> Cost:
        """Estimate the cost of what `train` has left to do."""
        settings, trainings = self.run.settings, len(self._missing(shuffles))
        effort = (settings.dimensions + 60) * (settings.negatives + 2 * settings.window) / 3200
        seconds = trainings * self._tokens_to_read * effort / _TOKENS_A_SECOND / cpu_count()
        return Cost(trainings, seconds, trainings * len(self._index) * 2 * settings.dimensions)

    def train(self, shuffles: int, progress: Callable[[float], object] | None = None) -> None:
        """Train the missing shuffles, and as many resamples but no more than the default.

        ``progress`` is told the share done, from several threads, and may raise to stop. What was
        finished stays, and each replicate is the same whenever and on whichever core it is made.
        """
        missing = self._missing(shuffles)
        self._make_room(self.cost(shuffles).size)
        total = len(missing) * self._tokens_to_read
        advance = totalled(progress, lambda read: min(read / total, 1))

        # Threads will do, since the kernel releases the GIL, and they share one copy of the corpus.
        jobs = (delayed(self._train_one)(kind, number, advance) for kind, number in missing)
        Parallel(n_jobs=-1, backend="threading", batch_size=1)(jobs)

    def delete(self) -> None:
        remove(self.folder)

    def _missing(self, shuffles: int) -> list[tuple[ReplicateKind, int]]:
        check_count(shuffles)
        wanted = ((kind, number) for number in range(shuffles) for kind in ReplicateKind)
        return [
            (kind, number)
            for kind, number in wanted
            if (kind is ReplicateKind.SHUFFLED or number < DEFAULT_REPLICATES)
            and not self._path(kind, number).exists()
        ]

    def _make_room(self, size: int) -> None:
        if not size:
            return
        if not os.access(self.run.folder, os.W_OK):
            raise SweatError(
                f"The replicates cannot be stored in “{self.run.id}”. Copy that folder and the "
                "models to a folder of your own, then try again."
            )
        if size > shutil.disk_usage(self.run.folder).free:
            raise SweatError(
                f"The replicates need {size / 1e6:,.0f} MB, which is more than the disk has free. "
                "Free some space, or ask for fewer."
            )
        with as_unwritable("The replicates"):
            self.folder.mkdir(parents=True, exist_ok=True)

    def _train_one(self, kind: ReplicateKind, number: int, progress: TokensRead) -> None:
        corpus, settings = self.run.corpus, self.run.settings
        rng = np.random.default_rng(
            [settings.seed, *self._groups, kind is ReplicateKind.SHUFFLED, number]
        )
        split = (shuffle if kind is ReplicateKind.SHUFFLED else resample)(corpus, self._split, rng)
        replicate = retrain(corpus, split, self.run.compass, settings, rng=rng, progress=progress)
        shared = [word in self._index for word in corpus.words[: len(replicate)]]
        with write_atomically(self._path(kind, number)) as stream:
            np.save(stream, replicate[shared])

    def read(self, path: Path) -> Replicate:
        """Map a stored replicate into memory. Its file stays open while the array is in use."""
        shape = (len(self._index), 2, self.run.settings.dimensions)
        try:
            replicate = np.asarray(np.load(path, mmap_mode="r"))
            if replicate.shape != shape or replicate.dtype != np.int8:
                raise ValueError("it is not of these models")
        except (OSError, ValueError, EOFError) as error:
            raise SweatError(
                f"The replicate “{path.name}” in “{self.run.id}” is damaged. "
                "Delete the replicates, and train them again."
            ) from error
        return replicate if self._sides == self._groups else replicate[:, ::-1]

    def _folder(self, version: int) -> Path:
        return self.run.folder / f"replicates-v{version}" / "-".join(map(str, self._groups))

    def _path(self, kind: ReplicateKind, number: int) -> Path:
        return self.folder / _name(kind, number)

    @cached_property
    def _sides(self) -> list[int]:
        """Return the number of each model's group."""
        return [list(self.run.checksums).index(self.run.group(model)) for model in self.pair.models]

    @property
    def _groups(self) -> list[int]:
        """Return both groups in the corpus's order, so that a swap needs no new replicates."""
        return sorted(self._sides)

    @cached_property
    def _split(self) -> Split:
        first, second = (np.flatnonzero(self.run.corpus.group_of == one) for one in self._groups)
        return first, second

    @cached_property
    def _index(self) -> dict[str, int]:
        first, second = self.pair.first.index, self.pair.second.index
        words = self.run.corpus.words[: len(self.run.compass)]
        return {
            word: row for row, word in enumerate(w for w in words if w in first and w in second)
        }

    @cached_property
    def _tokens_to_read(self) -> int:
        lengths = np.diff(self.run.corpus.ends)[np.concatenate(self._split)]
        return int(lengths.sum()) * self.run.settings.epochs(self.run.corpus).slices


@dataclass(frozen=True)
class _OnDisk:
    """Read replicates one at a time, since macOS lets a process open only 256 files."""

    owner: Replicates
    paths: list[Path]

    def __len__(self) -> int:
        return len(self.paths)

    def __iter__(self) -> Iterator[Replicate]:
        return map(self.owner.read, self.paths)
