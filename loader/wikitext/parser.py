"""Wikitext to prose, links, categories and template names, in one pass whose time is linear in the text.

Everything is first written to the prose. When a template, a reference or a link closes, its part of the prose
is noted, and cut back to what a reader sees. So markup that never closes stays text, as it does in MediaWiki.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ...graph.support.arrays import Bools, Bytes, Ints
from ...graph.support.compiled import kernel
from ...graph.text.tokens import read_character
from .markup import BREAKING, CATEGORY_PREFIX, FILE_PREFIX, HIDING, KINDS, LITERAL, OPAQUE, Syntax
from .pages import end_of_comment
from .spans import as_strings, buffers_of, copy, end_of_name, find, look_up, read_entity, write_character
from .templates import LINKS, MOST_ARGUMENTS, pattern_of, render, split_arguments

# Kinds of marks, and of open markup.
LINK, CATEGORY, TEMPLATE, _HIDDEN, _SPOILT_LINK = range(5)

_MAX_DEPTH = 64
_MARKUP = b"[]{}|<&'\n"
_OPEN_LINK, _CLOSE_LINK, _OPEN_TEMPLATE, _CLOSE_TEMPLATE, _PIPE, _OPEN_TAG, _ENTITY, _QUOTE, _LINE = _MARKUP
_CLOSE_TAG, _BANG, _SLASH, _COLON, _SPACE, _A, _Z = b">!/: az"
_IS_MARKUP = np.isin(np.arange(256), list(_MARKUP))
# Columns of the stack: what is open, where its prose and its first pipe are, and the marks before it.
_KIND, _START, _FIRST_PIPE, _MARKS = range(4)


class Parsed(NamedTuple):
    """`prose` has a row for each text. The others have one for each link, category and outermost template."""

    prose: pa.StringArray
    rows: Ints
    kinds: Ints
    names: pa.StringArray
    anchors: pa.StringArray
    places: Ints
    """The byte of the whole prose at which a link's anchor starts; -1 unless it stands in the running text."""
    bold: Ints
    """For each text, the bytes at which its first bold phrase starts and ends; -1 if it has none."""


def parse(texts: pa.StringArray, syntax: Syntax) -> Parsed:
    templates, patterns, pattern_ends = syntax.templates
    prose, prose_ends, labels, label_ends, kinds, mark_ends, places, bold = _parse_all(
        *buffers_of(texts),
        syntax.tags,
        syntax.prefixes,
        syntax.entities,
        syntax.trail,
        templates,
        patterns,
        pattern_ends,
    )
    pairs = as_strings(labels, label_ends)
    firsts = np.arange(0, len(pairs), 2)
    rows = np.repeat(np.arange(len(texts)), np.diff(mark_ends))
    return Parsed(as_strings(prose, prose_ends), rows, kinds, pairs.take(firsts), pairs.take(firsts + 1), places, bold)


@kernel
def _read_tag(text: Bytes, at: int, end: int, tags: Ints) -> tuple[int, int]:
    """The number of the tag at `at` and where it ends, or 0 if this `<` is only text."""
    first = at + 1 + (at + 1 < end and text[at + 1] == _SLASH)
    last = end_of_name(text, first, end)
    tag = look_up(tags, text, first, last)
    while tag and last < end and text[last] != _OPEN_TAG:
        if text[last] == _CLOSE_TAG:
            return tag, last + 1
        last += 1
    return 0, at + 1


@kernel
def _find_closing_tag(text: Bytes, at: int, end: int, tags: Ints, tag: int) -> tuple[int, int]:
    while at + 1 < end:
        if text[at] == _OPEN_TAG and text[at + 1] == _SLASH:
            found, after = _read_tag(text, at, end, tags)
            if found == tag:
                return at, after
        at += 1
    return -1, -1


@kernel
def _end_of_url(text: Bytes, at: int, end: int) -> int:
    """Past the address of the external link `[address label]` at `at`; `at` itself if it is none."""
    last = end_of_name(text, at + 1, min(end, at + 8))
    last += last < end and text[last] == _COLON
    if last + 1 >= end or text[last] != _SLASH or text[last + 1] != _SLASH:
        return at
    while last < end and text[last] > _SPACE and (text[last] == _ENTITY or not _IS_MARKUP[text[last]]):
        last += 1
    return last + (last < end and text[last] == _SPACE)


@kernel
def _end_of_trail(text: Bytes, at: int, end: int, trail: Bools) -> int:
    while at < end:
        code, after = read_character(text, at)
        if code >= len(trail) or not trail[code]:
            break
        at = after
    return at


@kernel
def _read_prefix(prose: Bytes, start: int, end: int, prefixes: Ints) -> tuple[int, int, bool]:
    """A target's kind of prefix, where the rest starts, and whether the prefix looks like a language code."""
    colon = find(prose, np.int64(_COLON), start, end)
    if colon == end:
        return 0, start, False
    last = colon
    while start < last and prose[start] == _SPACE:
        start += 1
    while start < last and prose[last - 1] == _SPACE:
        last -= 1
    language = 2 <= last - start <= 3 and _A <= prose[start] <= _Z and _A <= prose[last - 1] <= _Z
    return look_up(prefixes, prose, start, last), colon + 1, language


@kernel
def _parse_all(
    text: Bytes,
    offsets: Ints,
    tags: Ints,
    prefixes: Ints,
    entities: Ints,
    trail: Bools,
    templates: Ints,
    patterns: Bytes,
    pattern_ends: Ints,
) -> tuple[Bytes, Ints, Bytes, Ints, Ints, Ints, Ints, Ints]:
    # One loop over plain variables, since each array handed to a function costs two reference counts.
    prose = np.empty(2 * len(text), np.uint8)
    prose_ends = np.empty(len(offsets), np.int32)
    labels = np.empty(3 * len(text), np.uint8)
    label_ends = np.empty(len(text) + 1, np.int32)
    kinds = np.empty(len(text) // 2, np.int32)
    places = np.empty(len(text) // 2, np.int32)
    bold = np.full((len(offsets) - 1, 2), -1, np.int32)
    arguments = np.empty((MOST_ARGUMENTS, 2), np.int64)
    mark_ends = np.empty(len(offsets), np.int32)
    stack = np.empty((_MAX_DEPTH + 1, 4), np.int64)
    stack[0, _KIND] = _HIDDEN
    size = label_size = marks = int(np.int64(0))
    prose_ends[0] = label_ends[0] = mark_ends[0] = 0
    for row in range(len(offsets) - 1):
        at, end = int(np.int64(offsets[row])), int(np.int64(offsets[row + 1]))
        depth = never_closed = 0
        while at < end:
            byte = text[np.uint64(at)]
            if not _IS_MARKUP[byte]:
                prose[np.uint64(size)] = byte
                size += 1
                at += 1
                continue
            doubled = at + 1 < end and text[at + 1] == byte
            innermost = stack[depth, _KIND]
            in_link = innermost in (LINK, _SPOILT_LINK)
            opened = -1
            kept, after = 1, at + 1  # Unless a branch says otherwise, the byte is only text.

            if byte == _PIPE:
                if stack[depth, _FIRST_PIPE] < 0:
                    stack[depth, _FIRST_PIPE] = size
            elif byte == _LINE:
                if in_link and stack[depth, _FIRST_PIPE] < 0:
                    depth -= 1
            elif byte == _ENTITY:
                code, after = read_entity(text, at, end, entities)
                size, kept = write_character(code, prose, size), 0
            elif byte == _QUOTE and doubled:
                while after < end and text[after] == _QUOTE:
                    after += 1
                kept = 1 if after - at == 4 else 0
                if after - at >= 3 and depth == 0 and bold[row, 1] < 0:
                    bold[row, 0 if bold[row, 0] < 0 else 1] = size
            elif byte == _OPEN_TEMPLATE and doubled:
                if in_link and stack[depth, _FIRST_PIPE] < 0:
                    stack[depth, _KIND] = _SPOILT_LINK
                opened, kept, after = TEMPLATE, 2, at + 2
            elif byte == _OPEN_LINK and not doubled:
                after = max(after, _end_of_url(text, at, end))
            elif byte == _OPEN_LINK and not (at + 2 < end and text[at + 2] == byte):
                opened, kept, after = LINK, 2, at + 2

            elif byte == _CLOSE_TEMPLATE and doubled:
                level = depth
                while stack[level, _KIND] in (LINK, _SPOILT_LINK):
                    level -= 1
                if stack[level, _KIND] == TEMPLATE:
                    start, pipe = stack[level, _START], stack[level, _FIRST_PIPE]
                    name_end = size if pipe < 0 else pipe
                    if level == 1:
                        label_size = copy(prose, start + 2, name_end, labels, label_size)
                        label_ends[2 * marks + 1] = label_ends[2 * marks + 2] = label_size
                        kinds[marks], places[marks] = TEMPLATE, -1
                        marks += 1
                    number = pattern_of(prose, start + 2, name_end, templates)
                    count = split_arguments(prose, pipe, size, arguments) if number else 0
                    if number and patterns[pattern_ends[number - 1]] != LINKS:
                        pattern = patterns[pattern_ends[number - 1] : pattern_ends[number]]
                        start = render(pattern, arguments, count, prose, start, size)
                    elif marks - (level == 1) == stack[level, _MARKS]:
                        for argument in range(count):
                            first, last = arguments[argument, 0], arguments[argument, 1]
                            label_size = copy(prose, first, last, labels, label_size)
                            label_ends[2 * marks + 1] = label_ends[2 * marks + 2] = label_size
                            kinds[marks], places[marks] = LINK, -1
                            marks += first < last
                    size, depth, kept, after = start, level - 1, 0, at + 2

            elif byte == _CLOSE_LINK and doubled and in_link:
                start, pipe = stack[depth, _START], stack[depth, _FIRST_PIPE]
                name_end = size if pipe < 0 else pipe
                prefix, rest, language = _read_prefix(prose, start + 2, min(name_end, start + 99), prefixes)
                shown = prefix == 0 and not (language and pipe < 0)
                anchor = size if not shown else start + 2 if pipe < 0 else pipe + 1
                anchor += pipe < 0 and anchor < size and prose[anchor] == _COLON
                holds_links = marks > stack[depth, _MARKS]
                kept, after = 0, at + 2
                if innermost == LINK and prefix != FILE_PREFIX and not holds_links:
                    kinds[marks] = CATEGORY if prefix == CATEGORY_PREFIX else LINK
                    places[marks] = start if depth == 1 and anchor < size else -1
                    label_size = copy(prose, rest if prefix else start + 2, name_end, labels, label_size)
                    label_ends[2 * marks + 1] = label_size
                    label_size = copy(prose, anchor, size, labels, label_size)
                    trail_end = _end_of_trail(text, after, end, trail) if anchor < size else after
                    label_size = copy(text, after, trail_end, labels, label_size)
                    label_ends[2 * marks + 2] = label_size
                    marks += 1
                size = copy(prose, anchor, size, prose, start)
                depth -= 1

            elif byte == _OPEN_TAG and at + 1 < end and text[at + 1] == _BANG:
                after = max(after, end_of_comment(text, at, end))
                kept = 1 if after == at + 1 else 0
            elif byte == _OPEN_TAG:
                tag, after = _read_tag(text, at, end, tags)
                kind, kept = tag % KINDS, 0 if tag else 1
                closing = tag > 0 and text[at + 1] == _SLASH
                opening = tag > 0 and not closing and text[after - 2] != _SLASH
                if kind == BREAKING:
                    prose[size] = _SPACE
                    size += 1
                elif kind == HIDING and opening:
                    opened = _HIDDEN
                elif kind == HIDING and closing:
                    level = depth
                    while stack[level, _KIND] != _HIDDEN:
                        level -= 1
                    if level:
                        size, depth = stack[level, _START], level - 1
                elif (kind in (OPAQUE, LITERAL)) and opening and not never_closed >> tag // KINDS & 1:
                    content_end, tag_end = _find_closing_tag(text, after, end, tags, tag)
                    if content_end < 0:
                        never_closed |= 1 << tag // KINDS
                    else:
                        size = copy(text, after, content_end if kind == LITERAL else after, prose, size)
                        after = tag_end

            if opened >= 0:
                # So deep a stack is markup that never closed: forget it.
                depth = depth % _MAX_DEPTH + 1
                stack[depth, _KIND], stack[depth, _START] = opened, size
                stack[depth, _FIRST_PIPE], stack[depth, _MARKS] = -1, marks
            for _ in range(kept):
                prose[size] = byte
                size += 1
            at = after
        prose_ends[row + 1], mark_ends[row + 1] = size, marks
    labels, label_ends = labels[:label_size], label_ends[: 2 * marks + 1]
    return prose[:size], prose_ends, labels, label_ends, kinds[:marks], mark_ends, places[:marks], bold
