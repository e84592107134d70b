import pytest

from monitor.text.plain import one_line, plain_text
from monitor.text.preparing import Preparer
from monitor.text.roles import MAYBE_NAME, NAME, NUMBER, PAIR, PLACE, WORD
from monitor.text.script import fold, language
from monitor.text.settings import TextSettings
from monitor.text.terms import MOST_WORDS, Analyser
from tests.items import item

ANALYSER = Analyser(TextSettings())


def test_english_is_stemmed_and_shown_whole():
    assert ANALYSER.words("The U.S. mayor’s 1,200 Running costs") == [
        ("us", "U.S"),
        ("mayor", "mayor’s"),
        ("1200", "1,200"),
        ("run", "Running"),
        ("cost", "costs"),
    ]


def test_traditional_and_simplified_give_the_same_terms():
    traditional, simplified = ANALYSER.terms("颱風登陸臺灣", ""), ANALYSER.terms("台风登陆台湾", "")
    assert traditional.title == simplified.title == ["台风", "登陆", "台湾", "风登", "陆台"]
    assert traditional.shown == ["颱風", "登陸", "臺灣"]


def test_mixed_and_full_width_text():
    assert [term for term, _ in ANALYSER.words("蘋果發表ｉＰｈｏｎｅ17手機")] == [
        "苹果",
        "发表",
        "iphone17",
        "手机",
    ]


def test_the_users_dictionary_and_stop_words():
    analyser = Analyser(
        TextSettings(dictionary=("青嵐大橋工程", "Port Ansel"), stop_words=("快訊", "Breaking"))
    )
    assert analyser.terms("快訊 青岚大桥工程", "").shown == ["青岚大桥工程"]
    assert "快讯" not in analyser.terms("快訊 青岚大桥工程", "").title
    assert analyser.words("BREAKING: port Ansel closes") == [
        ("port_ansel", "port Ansel"),
        ("close", "closes"),
    ]


def test_only_the_start_of_a_long_text_is_used():
    terms = ANALYSER.terms("", " ".join(f"w{n}" for n in range(10_000)))
    assert terms.summary == [f"w{n}" for n in range(MOST_WORDS)]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>One</p><p>t<b>w</b>o<script>x()</script></p>", "One two"),
        ("Fish &amp; chips &#20013;", "Fish & chips 中"),
        ("3 < 4", "3 < 4"),
    ],
)
def test_plain_text(markup, text):
    assert plain_text(markup) == text


def test_control_characters_are_dropped():
    assert one_line("a\x1b[31m\u202e b\r\n\tc\ud800") == "a[31m b c"


def test_folding_and_language():
    assert fold("ＡＩ與什麼") == fold("ai与什么")
    assert (language("NVIDIA 發表新晶片"), language("Café 小籠包 opens in the old town")) == ("zh", "en")


def test_dictionary_entries_keep_their_punctuation():
    analyser = Analyser(TextSettings(dictionary=("GPT-5", "AT&T", "C++")))
    assert [term for term, _ in analyser.words("AT&T ports gpt-5 to C++")] == ["at&t", "port", "gpt-5", "c++"]


def test_an_item_without_a_title_shows_its_summarys_words():
    assert ANALYSER.terms("", "Ferries resume").shown == ["Ferries", "resume"]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Le maire de la ville annonce une baisse", "maire ville annonce baisse"),
        ("Die Bahn war in der Nacht gesperrt", "Bahn Nacht gesperrt"),
        ("Huelga de los pilotos en la capital", "Huelga pilotos capital"),
        ("Пожар на складе не потушен", "Пожар складе потушен"),
        ("La grève de la SE continue", "grève SE continue"),
        ("Man and son die in war", "Man son die war"),
        ("LA mayor meets UN envoy", "LA mayor meets UN envoy"),
        ("Kim visits Las Vegas and El Paso", "Kim visits Las Vegas El Paso"),
        ("Son of the de facto leader to die in war", "Son de facto leader die war"),
    ],
)
def test_small_words_go_in_their_own_language_only(text, kept):
    assert [written for _, written in ANALYSER.words(text)] == kept.split()


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Storm hits Halvorn, Peru: 14 hurt", [MAYBE_NAME, WORD, NAME, PLACE, NUMBER, WORD]),
        ("Storm Hits Halvorn In Peru", [MAYBE_NAME, MAYBE_NAME, MAYBE_NAME, PLACE]),
        ("日本地震", [PLACE, WORD, PAIR]),
    ],
)
def test_roles_follow_capitals_where_those_mean_something(title, expected):
    assert list(ANALYSER.terms(title, "").roles) == expected


def shown_after(titles):
    preparer = Preparer()
    *_, text = (preparer.prepare(item(title)) for title in titles)
    return ANALYSER.terms(text.title, text.summary, text.names).shown


@pytest.mark.parametrize("name", ["李四川", "韓國瑜"])
def test_a_chinese_name_is_learned_from_headlines(name):
    titles = [f"{name}視察港口", f"議員質疑{name}缺席", f"{name}宣布參選"]
    assert name not in shown_after(titles[2:])
    assert name in shown_after(titles)
    assert name[1:] not in shown_after([*titles, f"民調領先{name}回應議員質疑{name}辦公室"])


def test_a_learned_name_leaves_the_place_alone():
    titles = ["韓國瑜視察港口", "議員質疑韓國瑜缺席", "韓國瑜宣布參選", "韓國瑜伽教室爆滿"]
    assert shown_after(titles)[:2] == ["韓國", "瑜伽"]


def test_a_compatibility_character_reads_as_the_usual_one():
    assert ANALYSER.terms("嫌犯殺人\uf9ba", "").title == ANALYSER.terms("嫌犯殺人了", "").title
