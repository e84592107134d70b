"""The matcher's rules and tables as JSON, for its twin in the report: ui/report/templates/matching.js."""

from monitor.text.matching import english, regional, tokens, words
from monitor.text.matching.characters import CLOSE, FOLDED, OPEN, SPECIAL, han_forms
from monitor.text.search import TERM


def tables_for(text: str) -> dict[str, object]:
    """Only what could help to find something in this text."""
    shared, names = regional.shared_form(text), regional.names()
    present = set(shared)
    pairs = present.union(map(str.__add__, shared, shared[1:]))  # spares most searches of the whole text
    others = {
        name: found
        for name, all_others in names.others.items()
        if (found := [other for other in all_others if other[:2] in pairs and other in shared])
    }
    forms = present.union(*others)
    characters = {*text, *forms, *SPECIAL, *(each for each, form in han_forms().items() if form in forms)}
    folded = {each: FOLDED[ord(each)] for each in sorted(characters)}
    alone = {each for each, form in folded.items() if form == OPEN + each + CLOSE}
    beginnings = {token[:length] for token in set(tokens.tokens(text).split()) for length in range(3, 7)}
    return {
        "characters": {each: form for each, form in folded.items() if form != each and each not in alone},
        "alone": "".join(sorted(alone)),  # most are only set apart, and take less room so
        "signs": {"PAUSE": tokens.PAUSE, "CAPITALS": tokens.CAPITALS, "JOINT": tokens.JOINT},
        "rewrites": tokens.REWRITES,
        "patterns": {
            "term": TERM,
            "acronym": tokens.ACRONYM.pattern,
            "number": tokens.NUMBER.pattern,
            "gap": tokens.GAP.pattern,
            "dotted": words.DOTTED.pattern,
            "hump": words.HUMP.pattern,
            "commonEnding": words.COMMON_ENDING.pattern,
            "acronymEnding": words.ACRONYM_ENDING.pattern,
        },
        "singulars": english.SINGULARS,
        "plurals": english.PLURALS,
        "verbForms": english.VERB_FORMS,
        "noPlurals": english.NO_PLURALS,
        "shortest": english.SHORTEST,
        "ordinary": sorted(english.ordinary_words() & beginnings),
        "shortestJoined": words.SHORTEST_JOINED,
        "longestVaried": words.LONGEST_VARIED,
        "mostVaried": words.MOST_VARIED,
        "others": list(others.items()),
        "everyday": sorted(word for word in names.everyday if word in others or word in shared),
        "lookAlikes": [row for row in names.look_alikes.items() if row[0] in shared],
        "context": regional.CONTEXT,
        "mostRenamings": regional.MOST_RENAMINGS,
    }
