"""Other ways in which the documents might have fallen into two groups."""

import numpy as np
from numpy.typing import NDArray

from sweat_core.training.corpus import Corpus

Documents = NDArray[np.intp]
Split = tuple[Documents, Documents]


def shuffle(corpus: Corpus, split: Split, rng: np.random.Generator) -> Split:
    """Deal the labels anew, in a way that could as well have given the split itself.

    A cluster that lies in one group moves whole, and each group keeps its number of them. One
    that has documents in both has its labels shuffled inside it, and so stays in both.
    """
    documents = np.concatenate(split)
    label = np.repeat([False, True], list(map(len, split)))
    _, cluster = np.unique(corpus.cluster_of[documents], return_inverse=True)
    share = np.bincount(cluster, label) / np.bincount(cluster)
    whole = (share == 0) | (share == 1)
    share[whole] = rng.permutation(share[whole])
    within = np.empty_like(label)
    within[np.lexsort((rng.random(len(label)), cluster))] = label[np.argsort(cluster)]
    dealt = np.where(whole[cluster], share[cluster] == 1, within)
    return documents[~dealt], documents[dealt]


def resample(corpus: Corpus, split: Split, rng: np.random.Generator) -> Split:
    """Draw each group's clusters from its own, with replacement."""

    def drawn(documents: Documents) -> Documents:
        clusters, cluster = np.unique(corpus.cluster_of[documents], return_inverse=True)
        times = rng.multinomial(len(clusters), np.full(len(clusters), 1 / len(clusters)))
        return np.repeat(documents, times[cluster])

    return drawn(split[0]), drawn(split[1])


def cluster_sizes(corpus: Corpus, documents: Documents) -> NDArray[np.float64]:
    """The tokens in each cluster that has any among these documents."""
    sizes = np.bincount(corpus.cluster_of[documents], np.diff(corpus.ends)[documents])
    return sizes[sizes > 0].astype(float)


def effective_clusters(corpus: Corpus, split: Split) -> float:
    """How many clusters of equal size the poorer group is worth (Kish's effective size)."""
    sizes = (cluster_sizes(corpus, documents) for documents in split)
    return min(float(size.sum() ** 2 / (size**2).sum()) for size in sizes)
