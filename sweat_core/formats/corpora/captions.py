"""Read speakers' turns from captions in SRT, WebVTT or SBV."""

import html
import io
import re
from collections import Counter
from itertools import pairwise

from sweat_core.corpus.turns import HEADING, TITLE, Turn, is_name, joined, turns_in, with_roles
from sweat_core.formats.corpora.reading import Reading, UnreadableError
from sweat_core.formats.files import as_unreadable

START = re.compile(r"(?P<vtt>WEBVTT)|(?P<srt>\d+\s*\n[\d:,. ]+-->)|(?P<sbv>([\d:]{7}\.\d+,?){2}\n)")
_TIMING = re.compile(r"(?m)^[\w:,. ]{5,20}-->.*+\n(?=.)")  # above a text
_WITHIN_CUE = re.compile(r"\n\n++(?!(?:.*+\n)?.*-->|NOTE\b|STYLE\b|REGION\b)")
_VOICE = re.compile(r"<v[.\w]* ([^<>\n]{1,60})>\n?")
_LABEL = re.compile(r"\A([^:\n\t]{1,60}):(?!\S)")  # as Zoom names a speaker
_UNSAID = re.compile(r"(?m)\{\\[^{}\n]*\}|>>|^[- ]*(\[[^\[\]\n]*\] *)+$")  # such as [Music]
_GAP = re.compile(r"(?<! ) *+\n\s*")
_BRACKETED = re.compile(r"\[[^\[\]]{1,80}\]")  # a sound, or the name of an unseen speaker
_ASIDE = re.compile(rf"\s*(\[[^\[\]]*\]|\((?!{TITLE}\))[^\d()]*\))$")


def caption_turns(text: str, form: str, name: str, reading: Reading) -> list[Turn]:
    """Return the turns of a caption file. Where no speaker is named, all the text is one turn."""
    from webvtt import WebVTT

    text = "\n".join(" ".join(line.split()) for line in text.split("\n"))
    text = _VOICE.sub("\\1\t", text if form == "sbv" else _WITHIN_CUE.sub("\n", text))
    with as_unreadable("damaged captions", UnreadableError):
        captions = WebVTT.from_buffer(io.StringIO(text), form).captions
    if len(captions) < len(_TIMING.findall(text)):
        reading.remark("Some captions are damaged, and were not read, in", name, is_grave=True)
    shown = (_UNSAID.sub("", html.unescape(caption.text)) for caption in captions)
    cues = _unrolled([cue for one in shown if (cue := _GAP.sub("\n", one).strip(" \n"))])
    labels = Counter(found[1] for found in map(_LABEL.match, cues) if found)
    if 2 * labels.total() > len(cues):
        names = {one for one in labels if labels[one] > 2 or is_name(one, recurs=labels[one] > 1)}
        cues = [_LABEL.sub("\\1\t", c) if c.partition(":")[0] in names else c for c in cues]
    turns = [Turn("", "")]
    for line in "\n".join(cues).split("\n"):
        voice, _, said = line.rpartition("\t")
        turns.append(Turn(_ASIDE.sub("", voice).strip("- ") or turns[-1].speaker, said.strip()))
    labelled = not turns[-1].speaker and turns_in(cues, expected=False)
    spoken = (
        Turn(who * (who != HEADING), _BRACKETED.sub("", text).strip())  # all of it was said
        for who, text in labelled or turns
    )
    return with_roles(joined(spoken))


def _unrolled(cues: list[str]) -> list[str]:
    """Remove the lines that rolling captions repeat from the cue before."""
    repeats = [0]
    for before, cue in pairwise(cues):
        lines, start = before.split("\n")[-9:], cue.replace("\n", " ") + " "
        tails = (" ".join(lines[at:]) + " " for at in range(len(lines)))
        repeats.append(next((len(tail) for tail in tails if start.startswith(tail)), 0))
    if sum(map(bool, repeats)) <= max(1, len(cues) / 3):
        return cues
    return [cue[end:] for cue, end in zip(cues, repeats, strict=True) if cue[end:]]
