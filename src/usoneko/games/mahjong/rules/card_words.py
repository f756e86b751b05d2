"""The words for cards in Japanese, English and Chinese, each with the one sign that `notation` reads."""

import re

_WORDS = {
    "萬": "万 萬子 万子 マン マンズ ワン ワンズ man manzu wan character characters crak craks crack cracks",
    "筒": "筒子 饼 餅 饼子 ピン ピンズ pin pinzu pins circle circles dot dots tong bing",
    "索": "索子 条 條 条子 ソー ソウ ソーズ ソウズ ゾー sou so souzu sozu bamboo bamboos bam bams tiao suo",
    "東": "东 東風 东风 トン east ton dong",
    "南": "南風 南风 ナン south nan",
    "西": "西風 西风 シャー シャ west sha shaa xia xi",
    "北": "北風 北风 ペー ペイ north pei bei",
    "白": "白板 ハク haku white wh bai",
    "發": "発 发 發財 发财 緑發 ハツ hatsu green fa",
    "中": "紅中 红中 チュン chun red zhong",
    "一索": "幺鸡 幺雞 么雞",
    "一": "壹 壱 幺",
    "二": "貳 贰 弐 两",
    "三": "參 叁 参",
    "四": "肆",
    "五": "伍",
    "六": "陸 陆",
    "七": "柒 漆",
    "1": "イー one",
    "2": "リャン two",
    "3": "サン three",
    "4": "スー four",
    "5": "ウー five",
    "6": "ロー six",
    "7": "チー seven",
    "8": "パー eight",
    "9": "キュー nine",
    " ": "of wind winds dragon dragons and",
}
_SIGNS = {word: sign for sign, words in _WORDS.items() for word in words.split()}
# A short Latin word counts only on its own, since its letters may be suits.
_WORD = re.compile(
    "|".join(
        f"(?<![a-z]){word}(?![a-z])" if word.isascii() and len(word) < 4 else word
        for word in sorted(_SIGNS, key=len, reverse=True)
    ),
    re.IGNORECASE | re.ASCII,
)
# Straight after digits: w is the Chinese wan, and h the honours of some calculators.
_LETTER_SUITS = re.compile("(?<=[0-9])[wh]")


def in_signs(text: str) -> str:
    text = _WORD.sub(lambda found: _SIGNS[found[0].lower()], re.sub("Wh(?!ite)", "白", text))
    return _LETTER_SUITS.sub(lambda found: "m" if found[0] == "w" else "z", text)
