"""Why a complete hand cannot win, in words."""

from typing import Literal, NamedTuple

from usoneko.core.text import Text
from usoneko.games.mahjong.rules.cards import Cards, names
from usoneko.games.mahjong.rules.view_format import Why


class Obstacle(NamedTuple):
    code: Literal["furiten_discard", "furiten_passed", "furiten_riichi", "no_yaku", "turn_order"]
    cards: Cards
    remedy: Literal["riichi", "tsumo"] | None = None  # what would supply a missing yaku

    @property
    def text(self) -> Text:
        cards = names(self.cards)
        match self.code, self.remedy:
            case "furiten_discard", _:
                return Text("furiten: you discarded {cards}, so this hand can win only by tsumo", cards=cards)
            case "furiten_passed", _:
                return Text(
                    "furiten: {cards} went by, so you cannot ron until your next discard", cards=cards
                )
            case "furiten_riichi", _:
                return Text(
                    "furiten: {cards} went by after your riichi, so you can win only by tsumo", cards=cards
                )
            case "turn_order", _:
                return Text(
                    "another player also said ron on {cards}, and is earlier in turn order", cards=cards
                )
            case _, "riichi":
                return Text("no yaku with {cards}: riichi would give you one", cards=cards)
            case _, "tsumo":
                return Text(
                    "no yaku with {cards}: drawing it yourself (tsumo) would give you one", cards=cards
                )
        return Text("no yaku with {cards}: a win needs at least one, and dora do not count", cards=cards)

    def to_data(self) -> Why:
        return {"code": self.code, "text": self.text.to_data(), "cards": names(self.cards)}
