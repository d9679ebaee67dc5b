import random
from itertools import pairwise

import pytest

from sweat_core.corpus.notes import Alert
from tests.document_files import as_read, captions, word

SAID = ["The council raised the rent", "and that is very unfair."]
MEETING = [
    ("Reed, Ann", "How do you find the rent?"),
    ("bob's phone", "It is far too high"),
    ("bob's phone", "and the point is: it goes up\nevery year."),
    ("Reed, Ann", "And the buses?"),
    ("bob's phone", "They are clean."),
]


@pytest.mark.parametrize("document_per", [None, "line", "paragraph", "turn", "file"])
@pytest.mark.parametrize(("name", "form"), [("a.srt", "srt"), ("a.vtt", "vtt"), ("a.txt", "vtt")])
def test_cues_and_times_are_no_words_whatever_a_document_is(name, form, document_per):
    content = "\ufeff" + captions(SAID, form).replace("\n", " \r\n")
    assert as_read({name: content}, document_per=document_per) == ([("", "\n".join(SAID))], "")


@pytest.mark.parametrize(
    "layout",
    ["<v {}>{}</v>", "<v\xa0{} (Guest)>{}", "<v.loud {}>\n{}", "{}: {}", "{} (she/her): {}"],
)
def test_a_meeting_goes_by_its_voices(layout):
    content = captions(layout.format(*one) for one in MEETING)
    assert as_read({"a.vtt": content})[0] == [
        MEETING[0],
        ("bob's phone", f"{MEETING[1][1]}\n{MEETING[2][1]}"),
        *MEETING[3:],
    ]


def test_a_clause_before_a_colon_is_no_speaker():
    cues = ["Ann: Why?", "Bob: Well.", "and then I said: no", "Ann: So?", "Bob: So."]
    assert as_read({"a.vtt": captions(cues)})[0][1] == ("Bob", "Well.\nand then I said: no")


def test_sounds_styles_and_notes_are_not_said():
    cues = ["[Music]", "&gt;&gt; <i>Rent</i> &amp; bi<00:00:01.000><c>lls</c>", r"{\an8}[Ann] rose"]
    content = captions(cues).replace("\n\n", "\nKind: captions\n\nNOTE by Jo\n\n", 1)
    assert as_read({"a.vtt": content}) == ([("", "Rent & bills\nrose")], "")


@pytest.mark.parametrize("form", ["vtt", "srt"])
@pytest.mark.parametrize("seed", range(5))
def test_rolling_captions_count_each_word_once(form, seed):
    rng = random.Random(seed)
    lines = [" ".join(f"w{rng.randrange(30)}" for _ in range(4)) for _ in range(10)]
    scrolled = [f"{above}\n{line}" for above, line in pairwise([" ", *lines])]
    paused = [cue for two in zip(scrolled, lines, strict=True) for cue in two]
    growing = [" ".join(line.split()[:n]) for line in lines for n in (2, 3, 4)]
    for cues in scrolled, paused, growing:
        [(_, text)], _ = as_read({"a.txt": captions(cues, form)})
        assert text.split() == " ".join(lines).split()


def test_what_is_really_said_twice_counts_twice():
    cues = ["No.", "No.", "Why not?", "It is late.", "Go home."]
    assert as_read({"a.srt": captions(cues, "srt")})[0] == [("", "\n".join(cues))]


@pytest.mark.parametrize(
    "layout",
    [
        "[00:0{n}.000 --> 00:0{n}.900]  {text}",
        "0:0{n}\n{text}",
        "[00:00:0{n}] {text}",
        "{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{text}",
    ],
)
def test_timed_lines_lose_their_times_in_any_file(layout):
    said = [*SAID, "so we moved"]
    lines = [layout.format(n=n, text=text) for n, text in enumerate(said, 1)]
    for files in {"a.txt": "\n".join(lines)}, {"a.docx": word(lines)}:
        assert as_read(files)[0] == [("", "\n".join(said))]


def test_a_damaged_cue_and_captions_without_words_are_named():
    damaged = captions(SAID).replace("00:00:02.000", "00:00:xx.000")
    found, notes = as_read({"a.vtt": damaged, "b.vtt": captions(["[Music]"]), "c.txt": "x"})
    assert found == [("", SAID[0]), ("", "x")]
    assert Alert("Some captions are damaged, and were not read, in “a.vtt”") in notes
    assert "without text: “b.vtt”" in notes


@pytest.mark.parametrize("form", ["vtt", "srt"])
@pytest.mark.parametrize("gap", ["\n \n", "\n\n"])
def test_an_empty_line_within_a_cue_loses_nothing(form, gap):
    content = captions([gap.join(SAID), "", "so we moved"], form)
    assert as_read({"a.txt": content}) == ([("", "\n".join([*SAID, "so we moved"]))], "")
