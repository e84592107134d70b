"""What kind of word a term is, as far as one text shows. Names tell look-alike events apart."""

from collections.abc import Iterable

WORD = 0
NUMBER = 1
PAIR = 2  # of Chinese characters
MAYBE_NAME = 3  # a capital that any word would have there, or a Chinese word that the dictionary lacks
NAME = 4
PLACE = 5
BETWEEN = -1  # no term: to the Chinese segmenter, what lies between Chinese words in another script

# Places need no capital to be known, so they count in Title Case too. Each is given by its telling word.
_PLACES = """
afghanistan albania algeria angola argentina armenia australia austria azerbaijan bahamas bahrain bangladesh
belarus belgium benin bhutan bolivia bosnia botswana brazil britain bulgaria burkina burundi cambodia cameroon
canada chile china colombia congo croatia cuba cyprus czechia denmark ecuador egypt england eritrea estonia
ethiopia fiji finland france gabon gaza germany ghana greece greenland guatemala guinea guyana haiti honduras
hungary iceland india indonesia iran iraq ireland israel italy jamaica japan kazakhstan kenya korea kosovo
kuwait kyrgyzstan laos latvia lebanon liberia libya lithuania madagascar malawi malaysia maldives mali malta
mexico moldova mongolia montenegro morocco mozambique myanmar namibia nepal netherlands nicaragua niger
nigeria norway oman pakistan panama paraguay peru philippines poland portugal qatar romania russia rwanda
salvador samoa saudi scotland senegal serbia singapore slovakia slovenia somalia spain sudan sweden
switzerland syria taiwan tajikistan tanzania thailand tonga tunisia turkey uganda ukraine uruguay uzbekistan
vanuatu venezuela vietnam wales yemen zambia zealand zimbabwe

alabama alaska arizona arkansas california carolina colorado connecticut dakota delaware florida georgia
hampshire hawaii idaho illinois indiana iowa jersey kansas kentucky louisiana maine maryland massachusetts
michigan minnesota mississippi missouri montana nebraska nevada ohio oklahoma oregon pennsylvania tennessee
texas utah vermont virginia wisconsin wyoming

amsterdam athens atlanta baghdad baltimore bangkok barcelona beijing beirut berlin boston brussels cairo
chicago dallas delhi denver detroit dubai dublin houston istanbul jakarta jerusalem kabul karachi kyiv lagos
lisbon london madrid manchester manila melbourne miami milan minneapolis montreal moscow mumbai munich nairobi
paris philadelphia prague rome seattle seoul shanghai stockholm sydney taipei tehran tokyo toronto vancouver
vienna warsaw
"""
PLACES = frozenset(_PLACES.split())

_DOUBTED = bytes.maketrans(bytes([NAME]), bytes([MAYBE_NAME]))


def role_of(word: str) -> int:
    """For a word that is not Chinese, as it was written."""
    if word[0].isdigit():
        return NUMBER
    if word.islower():
        return WORD
    if word.casefold().replace("’", "'").removesuffix("'s") in PLACES:
        return PLACE
    return NAME if word != word.lower() else WORD


def in_context(roles: Iterable[int]) -> bytes:
    """The roles of a text's words, given that the first has a capital anyway, and in Title Case all do."""
    found = bytes(roles)
    if 4 * found.count(WORD) < found.count(NAME):
        return found.translate(_DOUBTED)
    return found[:1].translate(_DOUBTED) + found[1:]
