"""Describe models in plain words: what they are, and what two of them do not allow."""

from collections.abc import Iterator
from itertools import islice

from sweat_core.models.embedding import Embedding
from sweat_core.models.frequency import has_frequencies, looks_like
from sweat_core.models.languages import LANGUAGE_NAMES
from sweat_core.models.pair import WELL_ALIGNED_FROM, Pair
from sweat_core.models.texts_record import TextsRecord
from sweat_core.reporting.doubt import Caution
from sweat_core.study.value import Study
from sweat_core.wording import counted, quote

FEW_SHARED_WORDS = 100
ALIGNING = (
    "Aligning rotates one model onto the other (orthogonal Procrustes; Hamilton et al. 2016). That "
    "repairs the stability filter, which may then drop some pole words. For the same words, it "
    "leaves the score exactly as it is."
)


def pair_cautions(pair: Pair, study: Study) -> Iterator[Caution]:
    """Say what these two models do not allow."""
    yield from vocabulary_cautions(pair, study)
    if study.filters.stability and not pair.is_aligned:
        yield Caution("unaligned", f"{why_unaligned(pair)} The stability filter is not applied.")


def vocabulary_cautions(pair: Pair, study: Study) -> Iterator[Caution]:
    enough = min(FEW_SHARED_WORDS, *map(len, pair.models))
    if len(list(islice(filter(pair.second.__contains__, pair.first.words), enough))) < enough:
        yield Caution(
            "few_shared_words",
            f"The models share {counted(len(pair.shared), 'word')}. Only words in both can be "
            "tested.",
            "Check that they are in the same language and spelling.",
        )
    uncounted = [name for name, m in zip(study.names, pair.models, strict=True) if not m.counts]
    if not uncounted or study.filters.min_zipf == 0:
        return
    language, none = study.filters.language, f"no word counts for {' and '.join(uncounted)}"
    if has_frequencies(language):
        yield Caution(
            "general_frequencies",
            f"There are {none}, so frequencies of general {LANGUAGE_NAMES[language]} (from "
            "wordfreq) stand in for the corpus's own.",
            "The corpora do not seem to be in that language: choose theirs."
            * (not looks_like(pair, language)),
        )
    else:
        yield Caution(
            "no_frequencies",
            f"There are {none}, and none are known for their language, so every word counts as "
            "rare.",
            "Give each model its counts.",
        )


def describe_alignment(pair: Pair) -> str:
    if not pair.is_aligned:
        after = (
            "Rotating did not bring them together, so the corpora may be too small or too unlike. "
            "Go on without the stability filter, or train on more text."
        )
        return (
            f"{why_unaligned(pair)} {after}" if pair.rotation is not None else why_unaligned(pair)
        )
    how = "after rotating one onto the other" if pair.rotation is not None else "as they are"
    if (pair.alignment or 0) < WELL_ALIGNED_FROM:
        return f"The models are only partly aligned {how}, so many words will count as unstable."
    return f"The models are well aligned {how}, so a word can be compared across them."


def size_of(model: Embedding) -> str:
    corpus = ", without counts"
    if record := TextsRecord.of(model):
        corpus = (
            f", from {record.tokens:,} words of text in {counted(record.documents, 'document')}"
        )
    elif model.counts:
        corpus = f", from at least {model.counts.tokens:,} words of text"
    return f"{len(model):,} distinct words in {model.dimensions} dimensions{corpus}"


def origin_of(model: Embedding) -> str:
    """Say where a model came from.

    Its provenance may have been edited, so any key may be absent.
    """
    known = model.provenance
    if isinstance(settings := known.get("settings"), dict):
        listed = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in settings.items())
        return f"Trained by SWEAT on a shared compass: {listed}."
    if "file" in known:
        return f"Read from {quote(str(known['file']))} ({known.get('format')})."
    return "Its origin was not recorded."


def why_unaligned(pair: Pair) -> str:
    if not pair.same_dimensions:
        cause = f"The models have {pair.first.dimensions} and {pair.second.dimensions} dimensions"
    else:
        cause = "The models are not aligned"
    return (
        f"{cause}, so the stability of a word cannot be judged. The score, effect size and p can "
        "be computed all the same."
    )
