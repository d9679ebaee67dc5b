"""The model pairs that come with the dashboard."""

from dataclasses import dataclass, replace
from functools import cache

from sweat_core import presets
from sweat_core.assets import ASSETS, read_toml
from sweat_core.embedding import Embedding
from sweat_core.formats.models import load_model
from sweat_core.lexicons import built_in
from sweat_core.study import MAX_TOPICS, ModelRef, Study
from sweat_core.wordsets import Wordset

LANDING = "films"


@dataclass(frozen=True)
class Demo:
    title: str
    texts: str
    about: str
    credit: str
    sources: dict[str, str]  # by corpus name
    topics: tuple[Wordset, ...]

    def refs(self) -> tuple[ModelRef, ModelRef]:
        first, second = (
            ModelRef(name, source, demo_model(source).checksum)
            for name, source in self.sources.items()
        )
        return first, second

    def study(self) -> Study:
        blank = Study(models=self.refs(), topics=self.topics, poles=(Wordset("A"), Wordset("B")))
        return blank.with_lexicon(built_in("vader-strong"))


@cache
def demos() -> dict[str, Demo]:
    return {
        key: Demo(
            entry["title"],
            entry["texts"],
            entry["about"],
            entry["credit"],
            {name: f"demo:{key}/{file}" for name, file in entry["models"].items()},
            tuple(presets.topics()[name].wordset for name in entry["topics"]),
        )
        for key, entry in read_toml("demos/demos.toml").items()
    }


def demo_of(source: str) -> Demo | None:
    return next((demo for demo in demos().values() if source in demo.sources.values()), None)


def demo_in(study: Study) -> Demo | None:
    """The demo whose two models a study compares."""
    first, second = (demo_of(model.source) for model in study.models)
    return first if first is second else None


def switched(study: Study, first: ModelRef, second: ModelRef) -> Study:
    """A study on other models. The user's topics stay; a demo's, if untouched, go with it.

    Corpora with the names of a demo's, as the sample texts have, get that demo's topics.
    """
    new = study.with_models(first, second)
    staying = [demo_of(model.source) for model in new.models]
    leaving = [d for model in study.models if (d := demo_of(model.source)) and d not in staying]
    own = [t for t in study.topics if t.words and not any(t in demo.topics for demo in leaving)]
    coming = next((d.topics for d in demos().values() if {*d.sources} == {*new.names}), ())
    added = [topic for topic in coming if topic.name not in {one.name for one in own}]
    return replace(new, topics=tuple([*added, *own][-MAX_TOPICS:]) or (Wordset("My topic"),))


@cache
def demo_model(source: str) -> Embedding:
    """In memory once, however many people use it."""
    return load_model(ASSETS / "demos" / source.removeprefix("demo:"))
