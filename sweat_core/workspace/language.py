"""Change the language of a study. Stored texts never change, since projects share them."""

from dataclasses import replace

import numpy as np

from sweat_core.formats.corpora.stored import read_corpus_header
from sweat_core.models.languages import LANGUAGE_NAMES
from sweat_core.study.starting import in_language_of
from sweat_core.study.value import Study
from sweat_core.workspace.folder import Workspace
from sweat_core.workspace.hosting import check_room
from sweat_core.workspace.memory import stored_texts


def in_language(study: Study, language: str, workspace: Workspace) -> Study:
    """Change a study's language.

    The grouping stays, and so do the models unless the texts now give other words.

    Mentions stay left out, unless the words now stand at other places.
    """
    changed = in_language_of(study, language)
    if not study.texts or not (folder := workspace.corpus_folder(study.texts)).is_dir():
        return changed
    old = stored_texts(folder)
    new = replace(old, prepared=old.prepared.in_language(language))
    before, after = old.prepared.corpus, new.prepared.corpus
    if after.tokens is before.tokens or new.checksum == old.checksum:
        return changed
    header = read_corpus_header(folder)
    wanted = replace(study.texts, checksum=new.checksum, content=header.content)
    if not workspace.corpus_folder(wanted).is_dir():
        check_room(workspace, sum(path.stat().st_size for path in folder.iterdir()))
        workspace.add_corpus(new, f"{header.name} ({LANGUAGE_NAMES[language]})", header.origin)
    moved = changed.with_texts(wanted)
    moved = replace(moved, topics=changed.topics)  # a search's halves are the same documents
    return moved if np.array_equal(before.ends, after.ends) else moved.with_all_mentions()
