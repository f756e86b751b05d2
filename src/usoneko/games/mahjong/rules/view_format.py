"""The JSON that Half Mahjong sends out: a view's snapshot and events, and the calculator's answers.

Cards and winds are notation ("5m", "1z"). Lists "by seat" start at seat 0. `TextData` is `Text.to_data()`.
Actions are "discard 5m", "riichi 5m", "tsumo", "ron" and "pass".
"""

from typing import Any, Literal, TypedDict

VERSION = 1

TextData = dict[str, Any]


class HouseRulesData(TypedDict):
    version: int
    starting_score: int
    furiten: bool
    dora: bool
    need_yaku: bool
    yaku: dict[str, int]  # han by id; 0 drops the yaku, 13 makes it a limit
    points: dict[str, int]  # {"1": 1000, …, "4": 8000, "6": 12000, …}: from that many han upwards


class OptionsData(TypedDict):
    players: int
    dragons: bool
    rounds: int
    house_rules: HouseRulesData


class Why(TypedDict):
    """Why a complete hand cannot, or did not, win."""

    code: Literal["furiten_discard", "furiten_passed", "furiten_riichi", "no_yaku", "turn_order"]
    text: TextData
    cards: list[str]  # the cards to blame: one's own discards, or the card that went by


class Wait(TypedDict):
    card: str
    unseen: int  # copies that this seat has not seen
    ron: int  # the han that it would win with as things stand; 0 if it has no yaku
    tsumo: int


class Ready(TypedDict):
    waits: list[Wait]
    why: Why | None  # what stands in the way of ron, on some or all of the waits


class Worth(TypedDict):
    han: int
    points: int


class SeatData(TypedDict):
    wind: str | None  # a fifth player has none
    river: list[str]
    riichi: int | None  # the index in `river` of the card that lies sideways
    hand: list[str] | None  # ten cards, sorted; None when face down
    has_drawn: bool  # holds an eleventh card
    drawn: str | None  # that card, if the viewer may see it


class TableData(TypedDict):
    number: int  # of this hand in the match, from 1
    round: str  # "1z" or "2z"; the hand is called East (or South) `dealer + 1`
    dealer: int
    repeat: int  # how many hands in a row this dealer has dealt before this one
    indicator: str | None  # None, like `dora`, when the house rules have no dora
    dora: str | None
    left: int  # cards left to draw
    deposits: int  # riichi deposits on the table, in points
    turn: int  # who holds a drawn card or, outside the phase "turn", who last did
    seats: list[SeatData]


class Standing(TypedDict):
    rank: int  # from 1
    seat: int
    score: int


class Snapshot(TableData):
    version: int
    game: Literal["mahjong"]
    seat: int | None
    options: OptionsData
    house_rules_name: str  # "standard", "first-steps" or "custom"
    to_act: list[int]  # in the phase "claim": the viewer if asked, else nobody
    legal: list[str]
    scores: list[int]
    outcome: dict[str, Any] | None  # {winner, reason: "rounds_played" | "bust"}
    phase: Literal["turn", "claim", "over"]  # "claim": the last card of `turn`'s river awaits ron or pass
    shanten: int | None  # of the viewer's ten cards
    shanten_after: dict[str, int]  # on the viewer's turn, by each legal discard
    worth: Worth | None  # of the tsumo or ron that is legal now, without ura-dora
    ready: Ready | None  # of the viewer's ten cards, without the drawn one
    ready_after: dict[str, Ready]  # on the viewer's turn, by each legal discard that leaves the hand ready
    why: Why | None  # a card completed the hand but could not win; stays until the viewer's next discard
    standings: list[Standing] | None  # best first, once the match is over


class Revealed(Snapshot):
    """A spectator's snapshot with every hand face up, for replays."""

    ura_indicator: str | None
    waits: list[list[str]]  # by seat, of its ten cards; empty unless they are ready


class Group(TypedDict):
    kind: Literal["run", "triplet", "pair", "orphans"]
    cards: list[str]
    win: int | None  # the index in `cards` of the winning card, in the one group that has it


class HanLine(TypedDict):
    id: str  # a yaku's id, or "dora", "ura_dora", or "complete" (the 1 han of a win that needs no yaku)
    han: int
    name: TextData
    meaning: TextData


class ScoreData(TypedDict):
    groups: list[Group]  # three sets and then the pair, or one group of orphans
    yaku: list[str]  # ids, without dora
    lines: list[HanLine]  # the yaku and then the dora; they add up to `han`
    han: int
    limit: bool
    title: TextData | None  # mangan and above
    dealer: bool  # the winner deals, so `points` is half as much again
    points: int  # before tsumo shares are rounded up


class WinData(ScoreData):
    seat: int
    discarder: int | None  # None on tsumo
    card: str
    ura_indicator: str | None  # only after a win in riichi
    ura_dora: str | None
    deposits: int  # taken from the table, in points


class Payment(TypedDict):
    seat: int
    points: int


class DealEvent(TypedDict):
    type: Literal["deal"]
    number: int
    round: str
    dealer: int
    repeat: int
    indicator: str | None
    dora: str | None
    left: int  # before the dealer's first draw
    deposits: int
    scores: list[int]
    hand: list[str] | None  # the viewer's own


class DrawEvent(TypedDict):
    type: Literal["draw"]
    seat: int
    card: str | None  # only the seat that drew sees it


class DiscardEvent(TypedDict):
    type: Literal["discard"]
    seat: int
    card: str
    riichi: bool


class DepositEvent(TypedDict):
    """A riichi discard was not won on, so its seat paid the deposit."""

    type: Literal["deposit"]
    seat: int
    points: int


class MissedEvent(TypedDict):
    """A discard completed the viewer's hand, yet could not win. No other viewer has this event."""

    type: Literal["missed"]
    seat: int
    discarder: int
    card: str
    why: Why


class ResultEvent(TypedDict):
    """The end of a hand. "deal" and "draw" follow at once, or else "end"."""

    type: Literal["result"]
    kind: Literal["tsumo", "ron", "draw"]
    table: TableData  # as the hand ended: the viewer's hand and the shown hands face up
    win: WinData | None
    ready: list[list[str] | None] | None  # at a draw, by seat: the waits, or None if not ready
    payments: list[Payment]  # who pays, and how much
    changes: list[int]  # by seat, the deposits taken included
    scores: list[int]  # after them
    next_dealer: int | None  # None when the match is over


class EndEvent(TypedDict):
    type: Literal["end"]
    winner: int
    reason: Literal["rounds_played", "bust"]
    deposits: int  # left on the table, and paid to the winner
    standings: list[Standing]


Event = DealEvent | DrawEvent | DiscardEvent | DepositEvent | MissedEvent | ResultEvent | EndEvent


class CalculatorRequest(TypedDict, total=False):
    """The body of POST /ui/calculator. Only `hand` is needed. A mistake gets status 400 and {"error": …}."""

    hand: str  # ten or eleven cards, in any notation that `notation.read_cards` knows
    win: str | None
    tsumo: bool
    riichi: bool
    double_riichi: bool
    ippatsu: bool
    last_card: bool
    first_draw: bool
    seat: str  # "1z" (the dealer) to "4z", or "none" for a fifth player; default "2z"
    round: str  # default "1z"
    indicator: str | None
    ura_indicator: str | None
    dragons: bool
    players: int | None  # default 4, or 5 if `seat` is "none"
    house_rules: str | dict[str, Any]  # a built-in name, or what POST /ui/house-rules gave


class Outlook(TypedDict):
    shanten: int
    useful: list[str]  # the kinds that lower the shanten; of a ready hand, its waits
    unseen: dict[str, int]  # of each useful kind, the copies outside the hand and the indicator
    count: int  # their sum


class DiscardOutlook(Outlook):
    card: str


class Share(TypedDict):
    payer: Literal["discarder", "dealer", "non_dealer"]
    count: int  # how many players pay this
    points: int  # each


class TenReply(Outlook):
    kind: Literal["ten"]
    hand: list[str]


class ElevenReply(TypedDict):
    kind: Literal["eleven"]
    hand: list[str]
    shanten: int  # -1 if complete: send ten of them and `win` for the score
    discards: list[DiscardOutlook]  # best first


class WinReply(ScoreData):
    kind: Literal["win"]
    hand: list[str]
    win: str
    payments: list[Share]  # none without a yaku, when `han` and `points` are 0 too
    total: int  # what the winner takes, without deposits
    why: Why | None


CalculatorReply = TenReply | ElevenReply | WinReply


class HouseRulesReply(TypedDict):
    """From POST /ui/house-rules, whose body is a TOML file's bytes. Pass `house_rules` on as the option.

    GET /ui/house-rules/standard.toml and first-steps.toml are the built-in files, to start from.
    """

    name: str
    house_rules: HouseRulesData
