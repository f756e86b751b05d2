"""What a seat may do, and why not. Everything here is decided from the table and that seat's own cards."""

from typing import Literal

from usoneko.core.errors import IllegalAction
from usoneko.core.text import Text
from usoneko.games.mahjong.rules.actions import DISCARDS, PASS, RIICHIS, RON, TSUMO, Action
from usoneko.games.mahjong.rules.cards import NAMES, Card, Cards
from usoneko.games.mahjong.rules.house_rules import HouseRules
from usoneko.games.mahjong.rules.obstacles import Obstacle
from usoneko.games.mahjong.rules.points import DEPOSIT
from usoneko.games.mahjong.rules.scoring import score
from usoneko.games.mahjong.rules.table import Player, Table


def can_afford_riichi(table: Table, seat: int) -> bool:
    return table.riichi[seat] is None and table.scores[seat] >= DEPOSIT and table.left >= table.players


def ready_discards(player: Player) -> list[Card]:
    """The discards that leave the eleven cards ready."""
    after = player.after
    return [card for card, distance in after.items() if distance == 0] if 0 in after.values() else []


def furiten(table: Table, seat: int, player: Player, rules: HouseRules) -> Obstacle | None:
    if not rules.furiten:
        return None
    if own := tuple(card for card in player.waits if card in table.rivers[seat]):
        return Obstacle("furiten_discard", own)
    if player.passed is not None:
        return Obstacle(
            "furiten_passed" if table.riichi[seat] is None else "furiten_riichi", (player.passed,)
        )
    return None


def no_yaku(table: Table, seat: int, cards: Cards, rules: HouseRules, *, tsumo: bool = False) -> Obstacle:
    remedy: Literal["riichi", "tsumo"] | None = None
    if rules.han["riichi"] and can_afford_riichi(table, seat):
        remedy = "riichi"
    elif rules.han["tsumo"] and not tsumo:
        remedy = "tsumo"
    return Obstacle("no_yaku", cards, remedy)


def obstacle(table: Table, seat: int, player: Player, card: Card, rules: HouseRules) -> Obstacle | None:
    """What keeps a seat from winning now on one of its waits: its own draw, or else the last discard."""
    tsumo = player.drawn is not None
    if not tsumo and (found := furiten(table, seat, player, rules)):
        return found
    worth = score(player.hand, card, table.situation(seat, tsumo), rules)
    return None if worth and worth.han else no_yaku(table, seat, (card,), rules, tsumo=tsumo)


def turn_actions(table: Table, player: Player, rules: HouseRules) -> tuple[Action, ...]:
    """For the seat that has drawn."""
    seat, drawn = table.turn, player.drawn
    assert drawn is not None
    if table.riichi[seat] is not None:
        actions = [DISCARDS[drawn]]
    else:
        actions = [*map(DISCARDS.__getitem__, player.after)]
        if can_afford_riichi(table, seat):
            actions += [RIICHIS[card] for card in ready_discards(player)]
    if drawn in player.waits and not obstacle(table, seat, player, drawn, rules):
        actions.append(TSUMO)
    return tuple(actions)


def check_turn(table: Table, player: Player, action: Action, rules: HouseRules) -> None:
    """Refuse what the seat that has drawn may not do."""
    seat, drawn, card = table.turn, player.drawn, action.card
    if action is TSUMO:
        if drawn is None or drawn not in player.waits:
            raise IllegalAction("not_complete", Text("your hand is not complete"))
        if found := obstacle(table, seat, player, drawn, rules):
            raise IllegalAction(found.code, found.text)
    elif card is None:
        raise IllegalAction("no_claim", Text("there is no discard for you to win on or pass"))
    elif card != drawn and card not in player.hand:
        raise IllegalAction("not_in_hand", Text("you have no {card}", card=NAMES[card]))
    elif table.riichi[seat] is not None and (card != drawn or action is RIICHIS[card]):
        raise IllegalAction("in_riichi", Text("you are in riichi, so you may only discard the card you drew"))
    elif action is RIICHIS[card]:
        _check_riichi(table, player, card)


def _check_riichi(table: Table, player: Player, card: Card) -> None:
    if player.after[card]:
        text = Text("riichi needs a ready hand, and yours is not ready without {card}", card=NAMES[card])
        raise IllegalAction("not_ready", text)
    if table.scores[table.turn] < DEPOSIT:
        raise IllegalAction("no_deposit", Text("riichi needs 1,000 points for the deposit"))
    if table.left < table.players:
        text = Text("riichi needs at least {count} cards left to draw", count=table.players)
        raise IllegalAction("too_late", text)


def out_of_turn(player: Player, action: Action, asked: bool) -> IllegalAction:
    """The refusal for a seat that has not drawn. It is the same whoever else is being asked for ron."""
    if asked:
        return IllegalAction("answer_first", Text("say ron or pass first"))
    if action is RON and player.missed:
        return IllegalAction(player.missed.code, player.missed.text)
    if action is RON or action is PASS:
        return IllegalAction("no_claim", Text("there is no discard for you to win on or pass"))
    return IllegalAction("not_your_turn", Text("it is not your turn"))
