import random

import pytest

from monitor.text.chinese import Segmenter
from monitor.text.lexicon import Tokenizer, jieba
from monitor.text.roles import BETWEEN, MAYBE_NAME, NAME, PLACE, WORD
from monitor.text.script import HAN_RUN

OWN = ["光刻机厂", "李四川", "gpt-5", "a股市场", "的", "中华人民", "𠮷野家"]


@pytest.fixture(scope="module")
def tokenizers():
    plain = jieba.Tokenizer()
    plain.FREQ, plain.total = plain.gen_pfdict(plain.get_dict_file())
    plain.initialized = True
    for word in OWN:
        plain.add_word(word)
    return plain, Tokenizer(OWN)


def test_it_has_jiebas_counts(tokenizers):
    plain, compact = tokenizers
    assert compact.total == plain.total
    for word in [*list(plain.FREQ)[::37], *OWN, "齉齉", ""]:
        assert compact.FREQ.get(word, -1) == plain.FREQ.get(word, -1)
    assert [compact.FREQ.role_of(word) for word in ("北京", "新华社", "地震", "齉齉")] == [
        PLACE,
        NAME,
        WORD,
        MAYBE_NAME,
    ]


def test_it_cuts_as_jieba_does(tokenizers):
    plain, compact = tokenizers
    draw, segmenter = random.Random(0), Segmenter(OWN, [])
    pieces = [*list(plain.FREQ)[::11], *OWN * 100, *"在是人大不 ，㐀龥x7" * 1000]
    for _ in range(1500):
        text = "".join(draw.choices(pieces, k=draw.randrange(1, 12)))
        assert compact.lcut(text) == plain.lcut(text)
        words = [word for run in HAN_RUN.findall(text) for word in plain.cut(run) if len(word) > 1]
        assert [text[start:end] for start, end, role in segmenter.cut(text, ()) if role != BETWEEN] == words
