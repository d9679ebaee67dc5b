import copy
import pickle

from sweat_core.corpus.encoding import Document
from sweat_core.corpus.notes import Alert, Unread
from sweat_core.corpus.texts import gather
from sweat_core.formats.corpora.stored import read_corpus, write_corpus


def test_a_stored_corpus_keeps_its_alerts_apart_from_its_other_notes(tmp_path):
    notes = ["Joined 1 word.", Alert("Letters are lost."), Unread("Left out 1 file.")]
    write_corpus(gather([Document("some words", "a")], notes), tmp_path, name="n", origin="o")
    assert b'"Warning: Letters are lost."' in (tmp_path / "arrays.npz").read_bytes()  # as released
    read = read_corpus(tmp_path).prepared.notes
    assert list(read) == notes
    assert [isinstance(one, Alert) for one in read] == [False, True, True]


def test_a_copy_of_an_alert_is_the_same_alert():
    alert = Unread("Left out 1 file.")
    for copied in copy.deepcopy(alert), pickle.loads(pickle.dumps(alert)):
        assert (copied, copied.sentence, type(copied)) == (alert, alert.sentence, Unread)
