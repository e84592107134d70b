"""Made-up headlines on a few subjects that share no words."""

import random

SUBJECTS = {
    "sport": "league striker goalkeeper stadium penalty referee coach trophy",
    "chips": "wafer foundry silicon transistor lithography processor memory factory",
    "weather": "typhoon rainfall flood forecast storm thunder drought heatwave",
    "金融": "銀行 利率 貸款 債券 匯率 存款 股票 基金",
}


def headlines(each, subjects=tuple(SUBJECTS), seed=0):
    """Texts and their subjects, the subjects in turn."""
    rng = random.Random(seed)
    labels = list(subjects) * each
    return [" ".join(rng.sample(SUBJECTS[label].split(), 5)) for label in labels], labels
