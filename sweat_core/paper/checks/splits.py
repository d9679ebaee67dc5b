"""Draw other ways in which the documents might have fallen into two groups."""

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.encoding import Corpus

Documents = NDArray[np.intp]
InSecondGroup = NDArray[np.bool_]
Split = tuple[Documents, Documents]


def shuffle(corpus: Corpus, split: Split, rng: np.random.Generator) -> Split:
    """Deal the documents into two groups at random, as the real split could have been dealt.

    The copies of a text go where its first one goes. A text that is in both groups stays in both.
    """
    documents = np.concatenate(split)
    label = np.repeat([False, True], list(map(len, split)))
    first = _first_copies(corpus, documents)
    in_both = np.isin(first, first[label != label[first]])
    movers = np.unique(first[~in_both])
    dealt = label.copy()
    dealt[movers] = _dealt(label[movers], corpus.cluster_of[documents[movers]], rng)
    dealt = np.where(in_both, label, dealt[first])
    return documents[~dealt], documents[dealt]


def _dealt(
    label: InSecondGroup, clusters: NDArray[np.int32], rng: np.random.Generator
) -> InSecondGroup:
    """Shuffle the documents' labels, heeding their clusters.

    A cluster that lies in one group moves whole, and each group keeps its number of them.

    One that has documents in both has its labels shuffled inside it, and so stays in both.
    """
    _, cluster = np.unique(clusters, return_inverse=True)
    share = np.bincount(cluster, label) / np.bincount(cluster)
    whole = (share == 0) | (share == 1)
    share[whole] = rng.permutation(share[whole])
    within = np.empty_like(label)
    within[np.lexsort((rng.random(len(label)), cluster))] = label[np.argsort(cluster)]
    return np.where(whole[cluster], share[cluster] == 1, within)


def resample(corpus: Corpus, split: Split, rng: np.random.Generator) -> Split:
    """Draw each group's clusters from its own, with replacement."""

    def drawn(documents: Documents) -> Documents:
        clusters, cluster = np.unique(_clusters(corpus, documents), return_inverse=True)
        times = rng.multinomial(len(clusters), np.full(len(clusters), 1 / len(clusters)))
        return np.repeat(documents, times[cluster])

    return drawn(split[0]), drawn(split[1])


def _first_copies(corpus: Corpus, documents: Documents) -> NDArray[np.intp]:
    """Give each document the position, among these, of the first with the same words."""
    texts = corpus.original_of[documents]
    _, first, text = np.unique(texts, return_index=True, return_inverse=True)
    return first[text]


def _clusters(corpus: Corpus, documents: Documents) -> NDArray[np.int32]:
    """Give each document's cluster, where a copy joins that of the first.

    Merging both clusters instead would let a "Thank you" chain them all.
    """
    return corpus.cluster_of[documents[_first_copies(corpus, documents)]]


def repeated_share(corpus: Corpus, split: Split) -> float:
    """Give the share of the split's tokens that lie in copies of an earlier text."""
    documents, lengths = np.concatenate(split), np.diff(corpus.ends)
    return float(
        1 - lengths[np.unique(corpus.original_of[documents])].sum() / lengths[documents].sum()
    )


def cluster_sizes(corpus: Corpus, documents: Documents) -> NDArray[np.float64]:
    """Count the tokens in each cluster that has any among these documents."""
    sizes = np.bincount(_clusters(corpus, documents), np.diff(corpus.ends)[documents])
    return sizes[sizes > 0].astype(float)


def effective_clusters(corpus: Corpus, split: Split) -> float:
    """Say how many clusters of equal size the poorer group is worth (Kish's effective size)."""
    sizes = (cluster_sizes(corpus, documents) for documents in split)
    return min(float(size.sum() ** 2 / (size**2).sum()) for size in sizes)
