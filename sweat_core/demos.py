"""The model pairs that come with the dashboard."""

from dataclasses import dataclass, replace
from functools import cache

from sweat_core import presets
from sweat_core.assets import ASSETS, read_toml
from sweat_core.embedding import Embedding
from sweat_core.formats.models import load_model
from sweat_core.lexicons import built_in
from sweat_core.study import ModelRef, Study
from sweat_core.wordsets import Wordset

LANDING = "films"


@dataclass(frozen=True)
class Demo:
    title: str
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

    def after(self, study: Study) -> Study:
        """Switch a study to this pair. Its topics stay, unless they are just another demo's."""
        untouched = any(study.topics == demo.topics for demo in demos().values())
        topics = self.topics if untouched else study.topics
        return replace(study.with_models(*self.refs()), topics=topics)


@cache
def demos() -> dict[str, Demo]:
    return {
        key: Demo(
            entry["title"],
            entry["about"],
            entry["credit"],
            {name: f"demo:{key}/{file}" for name, file in entry["models"].items()},
            tuple(presets.topics()[name].wordset for name in entry["topics"]),
        )
        for key, entry in read_toml("demos/demos.toml").items()
    }


def demo_of(source: str) -> Demo | None:
    return next((demo for demo in demos().values() if source in demo.sources.values()), None)


@cache
def demo_model(source: str) -> Embedding:
    """In memory once, however many people use it."""
    return load_model(ASSETS / "demos" / source.removeprefix("demo:"))
