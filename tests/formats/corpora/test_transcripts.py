import random
from dataclasses import replace

import docx
import pytest

from sweat_core.corpus.headings import SPEAKER
from sweat_core.corpus.notes import Alert
from sweat_core.corpus.speakers import likely_unheard
from sweat_core.corpus.texts import gather
from sweat_core.corpus.tokens import tokenize
from sweat_core.corpus.turns import HEADING, interviewers, turns_in
from sweat_core.errors import SweatError
from sweat_core.formats.corpora.selection import Selection
from tests.document_files import WRITERS, as_read, interview, saved, source_of, word

TURNS = [
    ("Jo Smith", "How is the rent?"),
    ("P01", "It is high.\nMy view is this: it must fall."),
    ("Jo Smith", "Since when?"),
    ("P01", "Since 10:30 on the day that we came."),
    ("Jo Smith", "And now?"),
    ("P01", "Still high, and rising every year."),
]


@pytest.mark.parametrize(
    "layout",
    [
        "{name}: {text}",
        "{name} :\t{text}",
        "{name}:\n{text}",
        "{name}：{text}",
        "**{name}:** {text}",
        "[00:01:02] {name}: {text}",
        "{name} (00:01): {text}",
        "{name}: {text} #00:01:02-3#",
        "12  {name}: {text}",
        "{name}  0:03\n{text}",
        "{name}\n00:00:03\n{text}",
        "0:0:1.0 --> 0:0:4.250\n{name}\n{text}",
        ">> {name}: {text}",
        "{name}\t{text}",
        "{name}\n{text}",
        "{name} - {text}",
        "{name} – {text}",
        "{name}— {text}",
        "[{name}] {text}",
        "[00:01:02] [{name}] {text}",
        "{name}. {text}",
        "{name}) {text}",
        "7\n00:00:01.000 --> 00:00:04.000\n{name}: {text}",
        "00:00:01.000 --> 00:00:04.000\n<v {name}>{text}",
    ],
)
def test_every_layout_gives_the_same_turns(layout):
    lines = [layout.format(name=name, text=text) for name, text in TURNS]
    assert turns_in(lines) == TURNS
    heading = ["Housing study", "Interviewer: Jo Smith", "Date: 3 May", "Place: Leeds"]
    assert turns_in([*heading, *lines]) == [(HEADING, "\n".join(heading)), *TURNS]


def test_a_heading_may_name_the_speakers():
    lines = ["Interviewer: Jo", "Date: 3 May", *interview(1)[2:]]
    assert turns_in(lines)[:2] == [
        (HEADING, "Interviewer: Jo\nDate: 3 May"),
        ("Interviewer", "Could you elaborate?"),
    ]


def test_one_who_speaks_once_is_not_taken_for_the_interviewer():
    turns = turns_in(["I: Why?", "R: Rent.", "I: And you?", "Her Son: Bills.", "r: Yes.", "i: So?"])
    assert [speaker for speaker, _ in turns] == ["I", "R", "I", "Her Son", "R", "I"]


@pytest.mark.parametrize(
    "lines",
    [
        ["We promise this: lower rents.", "Note: in time.", "We promise this: more homes."],
        ["SECTION: A", "LENGTH: 4", "Text.", "SECTION: B", "LENGTH: 5", "Text."],
        ["Prose. " * 200, "Aim: a", "Cost: b", "Aim: c", "Cost: d"],
        ["Aim - lower rents.", "Cost - high.", "Aim - more homes.", "Cost - higher."],
        ["A. Lower rents.", "B. More homes.", "A. Fewer cars.", "B. More buses."],
        ["Our year.", *[one for n in "1234" for one in (f"Q{n} - Sales rose.", "Costs fell.")]],
        ["See https://a.org", "See https://b.org", "At 10:30 we met.", "At 11:30 we left."],
    ],
)
def test_prose_with_colons_is_no_transcript(lines):
    assert turns_in(lines) == []


def test_no_word_is_lost_or_moved_to_another_speaker():
    rng = random.Random(0)
    for _ in range(100):
        names = [*"ABAB", *rng.choices(["A", "B", "Dr. Cé"], k=8)]
        said = [
            (name, [f"w{n}x{i}" for i in range(rng.randrange(1, 4))])
            for n, name in enumerate(names)
        ]
        turns = turns_in([f"{name}: " + rng.choice(" \n").join(words) for name, words in said])
        found = [(speaker, word) for speaker, text in turns for word in text.split()]
        assert found == [(name, word) for name, words in said for word in words]


def test_interviewers_are_known_by_their_title_or_their_questions():
    assert list(interviewers(TURNS)) == ["Jo Smith"]
    assert list(interviewers([("Moderator 2", "Go on."), ("Ann", "Rent.")])) == ["Moderator 2"]
    talkative = [("Ann", "It is high, and it goes up every year, you know?"), ("Jo", "Why?")] * 3
    assert list(interviewers(talkative)) == ["Jo"]
    assert list(interviewers([("I", "Rent."), ("R", "Bills.")] * 3)) == []


def answers(source):
    texts = gather(source.reporting(float).documents(replace(source.likely(), all_columns=True)))
    selection = replace(source.likely(), skipped_speakers=likely_unheard(texts))
    return list(source.documents(selection))


@pytest.mark.parametrize("ending", [*WRITERS, "txt"])
def test_only_the_answers_are_left_in_every_format(ending):
    write = WRITERS.get(ending, "\n".join)
    source = source_of({f"{n}.{ending}": write(interview(n, "JM", f"P{n}")) for n in range(3)})
    expected = [tokenize(one)[1:] for n in range(3) for one in interview(n)[3::2]]
    assert [tokenize(one.text) for one in answers(source)] == expected
    assert "Left out 21 turns of “JM”, “(heading)”." in source.notes


def test_a_transcript_in_a_table_of_two_columns():
    document = docx.Document()
    for row, turn in zip(document.add_table(len(TURNS), 2).rows, TURNS, strict=True):
        row.cells[0].text, row.cells[1].text = turn
    found = source_of({"a.docx": saved(document)}).documents(Selection(document_per="turn"))
    assert [(one.cells[SPEAKER], one.text) for one in found] == TURNS


def test_a_file_without_turns_is_kept_whole_and_named():
    source = source_of({"a.docx": word(interview(1)), "b.docx": word(["Field notes."])})
    assert answers(source)[-1].text == "Field notes."
    assert Alert("No speakers were found, so all words count, in “b.docx”.") in source.notes


def test_a_misspelled_speaker_is_refused():
    source = source_of({"a.docx": word(interview(1))})
    with pytest.raises(SweatError, match=r"No turn starts with “Intervewer”.*“respondent”"):
        list(source.documents(Selection(document_per="turn", skipped_speakers=("Intervewer",))))


def test_headings_that_come_again_and_a_news_export_are_no_transcripts():
    assert turns_in(["Aims", "Lower rents.", "Costs", "Very high."] * 4) == []
    article = ["SECTION: A", "LENGTH: 4", "Text.", "TYPE: News", "SUBJECT: Rent", "LOAD-DATE: May"]
    assert turns_in(article * 20) == []


def test_a_numbered_voice_is_left_out_only_where_it_asks():
    voices = "Speaker 1", "Speaker 2"
    files = {"a.docx": word(interview(1, *voices)), "b.docx": word(interview(2, *voices[::-1]))}
    assert [one.cells[SPEAKER] for one in answers(source_of(files))] == [voices[1]] * 6 + [
        voices[0]
    ] * 6


@pytest.mark.parametrize("ending", ["docx", "pdf"])
def test_answers_need_no_name(ending):
    paragraphs = [one.removeprefix("Respondent: ") for one in interview(1, "Q")]
    found = answers(source_of({f"a.{ending}": WRITERS[ending](paragraphs)}))
    assert [tokenize(one.text) for one in found] == list(map(tokenize, paragraphs[3::2]))


@pytest.mark.parametrize(
    ("asks", "replies"),
    [
        ("Q. ", "A. "),
        ("Q{}. ", ""),
        ("Q{}: ", "A{}: "),
        ("Q{}) ", "A{}) "),
        ("Interviewer - ", ""),
        ("[Interviewer] ", ""),
        ("INTERVIEWER. ", "Mr. SMITH. "),
    ],
)
def test_questions_are_left_out_however_they_are_marked(asks, replies):
    said = [f"The rent went up in {year}. It is high." for year in range(2001, 2006)]
    pairs = ((asks.format(n) + "Why?", replies.format(n) + one) for n, one in enumerate(said))
    source = source_of({"a.docx": word([one for pair in pairs for one in pair])})
    assert [one.text for one in answers(source)] == said


def test_one_who_answers_once_is_not_left_out_with_the_question():
    lines = [*interview(1), "Interviewer: And you?", "One more thing: why?", "Her husband: Bills."]
    assert turns_in(lines)[-2:] == [
        ("Interviewer", "And you?\nOne more thing: why?"),
        ("Her husband", "Bills."),
    ]


def test_the_opening_is_kept_where_nobody_asks():
    lines = ["We believe in a fair country.", *["Problem: Rents.", "Solution: Homes."] * 4]
    assert answers(source_of({"a.docx": word(lines)}))[0].text == lines[0]


@pytest.mark.parametrize("asks", ["Q: ", "Q. "])
def test_yes_and_no_are_no_speakers(asks):
    said = ["Yes. It rose.", "No. It fell, and then it fell again, year after year.", "Never."] * 3
    turns = turns_in([line for one in said for line in (asks + "Did it?", one)])
    assert [text for speaker, text in turns if speaker != "Q"] == said


@pytest.mark.parametrize(
    ("plain", "with_aside"),
    [
        ("{}: ", "{} [laughs]: "),
        ("{}: ", "{} (laughing, to her son): "),
        ("{}: ", "{} ((coughs)) [00:01:02]: "),
        ("{}: ", "{}, laughing: "),
        ("{}: ", "{} - off the record: "),
        ("{}: ", "[laughs] {}: "),
        ("**{}:** ", "**{}** [laughs]: "),
        ("{}  0:03\n", "{} (Guest)  0:03\n"),
        ("{}\t", "{} [laughs]\t"),
        ("{}\n", "{} (laughs)\n"),
        ("{} - ", "{} [laughs] - "),
        ("{}. ", "{} [laughs]. "),
        ("[{}] ", "[{}, laughing] "),
    ],
)
def test_an_aside_in_a_label_changes_nothing(plain, with_aside):
    labels = [plain, plain, with_aside, with_aside, plain, plain]
    lines = [label.format(name) + text for label, (name, text) in zip(labels, TURNS, strict=True)]
    assert turns_in(lines) == TURNS


def test_a_number_or_a_role_in_brackets_tells_speakers_apart():
    names = ["JS (Interviewer)", "Participant (P1)", "Participant (P2)"]
    turns = turns_in([f"{name}: Go on." for name in names * 2])
    assert [speaker for speaker, _ in turns] == names * 2
    assert list(interviewers(turns)) == names[:1]


def test_one_speaker_with_times_needs_no_other():
    lines = [f"Speaker 1  0:0{n}\nRent {n}." for n in range(4)]
    assert turns_in(lines) == [("Speaker 1", "Rent 0.\nRent 1.\nRent 2.\nRent 3.")]


def test_an_interviewer_who_mostly_says_right_is_found():
    asks = ["Why?", "Right.", "I see."] * 5
    turns = [one for ask in asks for one in (("Jo", ask), ("Ann", "The rent has gone up again."))]
    assert list(interviewers(turns)) == ["Jo"]


@pytest.mark.parametrize("document_per", [None, "paragraph", "file"])
def test_a_transcript_among_other_texts_keeps_its_speakers(document_per):
    essays = {f"b/{n}.txt": f"Essay {n}." for n in range(9)}
    found, _ = as_read({"a/1.txt": "\n".join(interview(1))} | essays, document_per=document_per)
    answered = " ".join(text for speaker, text in found if speaker == "Respondent")
    assert tokenize(answered) == [one for line in interview(1)[3::2] for one in tokenize(line)[1:]]
    assert found[-1] == (None, "Essay 8.")


def test_lines_are_taken_as_they_were_typed():
    found, _ = as_read({"a.txt": "\n".join(interview(1))}, document_per="line")
    assert found == [(None, line) for line in interview(1)]


def test_posts_with_the_odd_label_or_dialogue_are_no_transcript():
    posts = [f"Post number {n} is about the rent." for n in range(60)]
    news = [f"{('BREAKING', 'Update')[n % 2]}: rent {n}" for n in range(6)]
    joke = ["Q: Why?", "A: The rent is too high for us."] * 3
    for lines in [*news, *posts], [*posts[:25], *joke, *posts[25:]]:
        assert as_read({"a.txt": "\n".join(lines)})[0] == [(None, line) for line in lines]
