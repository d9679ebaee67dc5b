"""Start a study, from a demo or on other models."""

from dataclasses import replace

from sweat_core.bundled.demo_pairs import Demo, demo_model, demo_of
from sweat_core.bundled.lexicons import EVALUATIVE, built_in
from sweat_core.bundled.presets import evaluative_lexicon
from sweat_core.bundled.samples import ADDRESS_TOPICS, ADDRESSES
from sweat_core.corpus.grouping import Grouping
from sweat_core.corpus.texts import Texts
from sweat_core.errors import SweatError
from sweat_core.models.languages import LANGUAGE_NAMES, OTHER_LANGUAGE
from sweat_core.study.value import UNNAMED, Method, ModelRef, Study, TextsRef, YardstickRef
from sweat_core.words.refinement import NEW_STUDY
from sweat_core.words.wordsets import Wordset


def new_study(
    models: tuple[ModelRef, ...], topics: tuple[Wordset, ...], texts: TextsRef | None = None
) -> Study:
    poles = Wordset("A"), Wordset("B")
    blank = Study(models=models, topics=topics, poles=poles, filters=NEW_STUDY, texts=texts)
    return blank.with_lexicon(built_in(EVALUATIVE))


def demo_study(demo: Demo) -> Study:
    first, second = (
        ModelRef(name, source, demo_model(source).checksum) for name, source in demo.sources.items()
    )
    return new_study((first, second), demo.topics)


def demo_in(study: Study) -> Demo | None:
    """Return the demo whose two models a study compares."""
    first, second = [demo_of(model.source) for model in study.models] or [None, None]
    return first if first is second else None


def switched(
    study: Study, *models: ModelRef, texts: TextsRef | None = None, overlap: bool = False
) -> Study:
    """Move a study to other corpora. The user's topics stay, and a demo's untouched ones go.

    A demo's topics come only into a study that has none, since each one raises Holm's p.
    A topic stays marked as found by a search only if the new corpora ``overlap`` the old.
    """
    new = study.with_corpora(models, texts) if texts else study.with_models(*models)
    before, after = demo_in(study), demo_in(new)
    if before and before is after:
        return new
    of_demo = ADDRESS_TOPICS if is_sample(study) else before.topics if before else ()
    own = tuple(topic for topic in new.topics if topic.words and topic not in of_demo)
    if not (overlap or (after and is_sample(study) and ADDRESSES in after.texts)):
        own = tuple(replace(topic, searched="") for topic in own)
    new = in_language_of(new, "en") if after else new
    return replace(new, topics=own or (after.topics if after else (Wordset(UNNAMED[0]),)))


def on_texts(
    study: Study, texts: Texts, name: str, grouping: Grouping, *, overlap: bool = False
) -> Study:
    """Move a study to another corpus, with the topics that `switched` would keep."""
    method = Method(yardstick=YardstickRef("graded"))
    wanted = TextsRef(name, texts.checksum, grouping, method=method)
    new = switched(study, texts=wanted, overlap=overlap)
    if is_sample(new) and not any(topic.words for topic in new.topics):
        new = replace(new, topics=ADDRESS_TOPICS)
    return in_language_of(new, texts.prepared.language)


def afresh(study: Study) -> Study:
    """Keep the corpora, with every word and setting as a newcomer would find it."""
    demo = demo_in(study)
    topics = demo.topics if demo else ADDRESS_TOPICS if is_sample(study) else (Wordset(UNNAMED[0]),)
    new = new_study(study.models, topics, study.texts)
    return in_language_of(new, study.filters.language)


def with_words_of(study: Study, other: Study) -> Study:
    """Give the study the other's topics and poles, and the filters on their words."""
    taken = replace(
        study, topics=other.topics, poles=other.poles, lexicon=other.lexicon, filters=other.filters
    )
    return in_language_of(taken, study.filters.language)


def is_sample(study: Study) -> bool:
    """Tell whether a study's texts are the State of the Union addresses that come with SWEAT."""
    return bool(study.texts and study.texts.name == ADDRESSES)


def with_default_poles(study: Study, *, is_multilingual: bool = False) -> Study:
    """Give a study good and bad in its language. A multilingual yardstick can take the English."""
    lexicon = evaluative_lexicon(study.filters.language)
    if not (lexicon or is_multilingual):
        code = study.filters.language
        language = "this language" if code == OTHER_LANGUAGE else LANGUAGE_NAMES[code]
        raise SweatError(
            f"SWEAT has no default poles in {language}. Give a list of words for each pole, or "
            "name the texts' language if it is another."
        )
    return study.with_lexicon(lexicon or built_in(EVALUATIVE))


def in_language_of(study: Study, language: str) -> Study:
    """Set a study's language. Default poles follow it, and poles that the user chose stay."""
    defaults = [evaluative_lexicon(code) for code in (study.filters.language, "en")]
    is_default = study.lexicon and study.lexicon in defaults
    changed = study.with_filters(language=language)
    if is_default and not any(pole.words for pole in study.poles):
        return changed.with_lexicon(evaluative_lexicon(language) or built_in(EVALUATIVE))
    return changed
