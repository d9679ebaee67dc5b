"""Open what the study rests on for a page: its models, its texts, and their findings."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NoReturn, cast

import streamlit as st

from pages.parts.column_question import ask
from pages.parts.display import plain, show_error
from pages.parts.encoder import GENERAL, download_offer
from pages.parts.links import link_to
from pages.parts.reader import missing_reader
from pages.parts.scoring import background, default_yardstick_button, scoring_progress
from pages.parts.state import attempt, start_project, study
from pages.parts.visit import this_visit, workspace
from sweat_core import run
from sweat_core.corpus.variables import AmbiguousColumnError
from sweat_core.errors import SweatError
from sweat_core.models.embedding import Embedding
from sweat_core.models.pair import Pair
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.basis import Passages
from sweat_core.passages.design import CovariateError
from sweat_core.reporting.finding import Finding
from sweat_core.study.value import Study
from sweat_core.wording import quoted
from sweat_core.workspace.intake import has_texts
from sweat_core.workspace.project import Project
from sweat_core.workspace.reader import NoReaderError
from sweat_core.workspace.sources import open_ref


def model(side: int) -> Embedding:
    return open_ref(study().models[side], workspace())


def model_path(side: int) -> Path | None:
    return model_paths()[side]


def model_paths() -> list[Path | None]:
    return run.model_paths(study(), workspace())


def pair() -> Pair:
    """Open the study's models. If they cannot be opened, the page says so and stops."""
    with _stopping("Opening the models"):
        return run.open_pair(study(), workspace())


def by_passages() -> bool:
    """Tell whether the test by passages gives the verdict, as it does even without its texts."""
    return bool(study().texts)


def offer_paper_test() -> None:
    """Offer the paper's test to a study whose texts are missing, but whose models are not."""
    if (
        by_passages()
        and not has_texts(study(), workspace())
        and run.has_models(study(), workspace())
    ):
        st.button(
            "Run the paper's test on their models instead",
            on_click=lambda: start_project(Project.of(replace(study(), texts=None))),
        )
        st.caption("It is another test, and may give another verdict. It starts a new project.")


def passages() -> Passages:
    """Open the study's texts under its yardstick. If they cannot be opened, the page stops."""
    with _stopping("Opening the texts"):
        return run.open_passages(study(), workspace(), perform=background().perform)


def findings(variant: Study | None = None) -> Sequence[Finding]:
    """Give each topic's result. None is kept between runs, so none can be out of date."""
    with _stopping("Reading the passages" if by_passages() else "Opening the models"):
        return background().run(variant or study(), this_visit().codings())


def findings_so_far(*, quietly: bool = False) -> Sequence[Finding]:
    """Give the `findings` to a page that edits the study, and so cannot wait for the reader."""
    waiting: run.UnfinishedError | NoReaderError
    progress = None if quietly else st.container(key="scoring", gap="xsmall")
    with _stopping("Reading the passages" if by_passages() else "Opening the models"):
        try:
            return background().run(study(), this_visit().codings())
        except NoReaderError as error:
            waiting, meanwhile = error, error.meanwhile
        except run.UnfinishedError as error:
            waiting, meanwhile = error, error.scoring.meanwhile
            if not meanwhile:
                raise
    if progress:
        with progress:
            _show_wait(waiting)
    return meanwhile


def _show_wait(waiting: run.UnfinishedError | NoReaderError) -> None:
    if isinstance(waiting, NoReaderError):
        missing_reader(waiting)
    else:
        scoring_progress(waiting)


def passage_findings(variant: Study | None = None) -> Sequence[PassageFinding]:
    """Give the `findings` to the parts that need texts. A study on models has none."""
    return cast(Sequence[PassageFinding], findings(variant)) if by_passages() else []


@contextmanager
def _stopping(doing: str) -> Iterator[None]:
    try:
        with st.spinner(doing):
            yield
    except (run.UnfinishedError, NoReaderError) as waiting:
        _show_wait(waiting)
        st.stop()
    except SweatError as error:
        _stop(error)


def _stop(error: SweatError) -> NoReturn:
    if isinstance(error, AmbiguousColumnError):
        ask(error.question)
        st.stop()
    show_error(error)
    link_to("corpora", "Go to Corpora")
    offer_paper_test()
    if has_texts(study(), workspace()) and study().method.yardstick.kind in ("general", "model"):
        default_yardstick_button()
        if study().method.yardstick.kind == "general":
            download_offer(GENERAL, lambda _: None)  # the study finds its own by the checksum
    if refused := error.columns if isinstance(error, CovariateError) else ():
        kept = tuple(name for name in study().method.controls if name not in refused)
        st.button(
            plain(f"Go on without allowing for {quoted(refused)}"),
            type="primary",
            on_click=attempt,
            args=[lambda: study().with_method(controls=kept)],
        )
    st.stop()
