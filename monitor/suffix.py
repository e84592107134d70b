"""Taking a site's own name, sections and bylines off the end of a title.

The title's shape and its publisher's name decide, so this works from a publisher's first item. What could be
a clause of the headline stays.
"""

import re
from functools import cache

LEAST_LEFT = 8  # characters
LONGEST_TAIL = 100  # characters that are searched for a suffix
LABEL_WORDS = 4
# Chinese characters: of a section or a person's name; and of a column's, which needs another label beside it.
SHORT_LABEL, LONG_LABEL = 3, 8
NAME_EXTRA = 12  # letters that a site may add to its publisher's name

# A range of Chinese characters takes milliseconds to compile, so those patterns wait until they are used.
_pattern = cache(re.compile)
_HAN = "\u3400-\u9fff"
# A bar; a dash between spaces; or a hyphen or underscore that is joined to Chinese.
_BREAK = rf"[-–—|｜│_](?:(?<=[|｜│])|(?<= [-–—])(?= )|(?<=-)(?= [{_HAN}])|(?<=[{_HAN}」》）！？][-_]))"
_CHINESE = f"[{_HAN}]"
_DOMAIN = re.compile(r"(?:[a-z0-9-]+\.)+(?:com|net|org|gov|edu|news|cn|tw|hk|sg|uk)")
_CLAUSE = re.compile(r"[,:;?!，：；？！。「」“”\d]|[一二兩两三四五六七八九十百千萬万多數数][人死傷伤]")
_SECTION = re.compile("(?:新聞|新闻|生活|時報|时报|評論|评论|中心|頻道|频道|投書|專區|焦點|財經|财经)$")


def without_suffix(title: str, publisher: str | None) -> str:
    breaks = _pattern(_BREAK).finditer(title, max(LEAST_LEFT, len(title) - LONGEST_TAIL))
    cuts = [cut.start() for cut in breaks]
    kept = title
    while cuts:
        cut = cuts.pop()
        head, piece = title[:cut].rstrip(), kept[cut + 1 :].strip()
        # Templates put labels after a plain bar or a joined hyphen. Editors put clauses after the others.
        is_template = title[cut] in "|_" or (title[cut - 1] != " " and title[cut : cut + 2] == "- ")
        in_a_row = kept != title or (bool(cuts) and len(head) - cuts[-1] <= LONG_LABEL + 2)
        if not (_names_site(piece, publisher) or (is_template and _is_label(piece, head, in_a_row))):
            break
        kept = head
    return kept


def _names_site(piece: str, publisher: str | None) -> bool:
    if _DOMAIN.fullmatch(piece):
        return True
    name, letters = _letters(publisher or ""), _letters(piece)
    if min(len(name), len(letters)) < 2:
        return False
    if letters == name:
        return True
    is_longer = letters.startswith(name) and len(letters) <= len(name) + NAME_EXTRA
    is_near = is_longer or name.startswith(letters)
    return (
        is_near and _has_capitals(piece) and len(_pattern(_CHINESE).findall(piece)) <= len(name) + SHORT_LABEL
    )


def _is_label(piece: str, head: str, in_a_row: bool) -> bool:
    if _CLAUSE.search(piece) or len(head) < 2 * len(piece):
        return False
    if _pattern(_CHINESE).search(piece):
        is_vouched_for = in_a_row or _SECTION.search(piece)
        return " " not in piece and len(piece) <= (LONG_LABEL if is_vouched_for else SHORT_LABEL)
    # In Title Case a clause looks like a label, unless it is one word.
    most = 1 if _has_capitals(head, share=0.7) and not in_a_row else LABEL_WORDS
    return _has_capitals(piece) and len(piece.split()) <= most


def _has_capitals(text: str, share: float = 1) -> bool:
    words = [word for word in text.split() if word not in ("of", "the", "and", "on")]
    return sum(not word[0].islower() for word in words) >= share * len(words)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold().removeprefix("the ")))
