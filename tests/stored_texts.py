"""Bring files into a workspace as the dashboard does, and look at what is stored."""

import csv
import io
from dataclasses import replace

from sweat_core.bundled.demo_pairs import demos
from sweat_core.formats.corpora.files import uploaded
from sweat_core.formats.corpora.selection import Selection
from sweat_core.study.starting import demo_study
from sweat_core.workspace.intake import open_texts, store_texts, texts_in, using_texts
from sweat_core.workspace.tasks import sample_of, train_models, with_trained_models
from tests.opposed_texts import SETTINGS


def as_csv(rows):
    writer = csv.DictWriter(stream := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return stream.getvalue().encode()


def read(files):
    """The source, and the selection that the preview starts from."""
    given = {name: one.encode() if isinstance(one, str) else one for name, one in files.items()}
    source = texts_in([uploaded(name, content) for name, content in given.items()])
    return source, Selection(text=source.likely().text, document_per=source.likely().document_per)


def study_of_files(files, workspace):
    workspace.check_writable()
    entry = store_texts(*read(files), workspace, lambda _: None)
    return using_texts(demo_study(demos()["eras"]), entry, workspace)


def trained(study, workspace):
    study = study.with_texts(replace(study.texts, settings=SETTINGS))
    sample, _ = sample_of(open_texts(study.texts, workspace), study.texts)
    train_models(sample, SETTINGS, workspace, lambda _: None)
    return with_trained_models(study, workspace)


def holding(secret, folder):
    """The names of the files that have these letters."""
    return {p.name for p in folder.rglob("*") if p.is_file() and secret.encode() in p.read_bytes()}
