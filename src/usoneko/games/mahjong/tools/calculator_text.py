"""The calculator's reply in sentences, for the terminal."""

from collections.abc import Iterator

from usoneko.core.text import Json, Text
from usoneko.games.mahjong.rules.cards import BY_NAME, name_of, write_hand
from usoneko.games.mahjong.rules.scoreboard import Share
from usoneko.games.mahjong.tools.calculator import ElevenReply, Outlook, Question, Reply, WinReply

Line = Text | str


def report(question: Question, reply: Reply, language: str, chances: Json | None = None) -> str:
    lines: list[Line] = [Text("Hand: {cards}", cards=write_hand(question.hand))]
    if isinstance(reply, WinReply):
        lines += _win(question, reply)
    elif isinstance(reply, ElevenReply):
        lines += _eleven(reply)
    else:
        lines.append(_outlook(reply))
    if chances:
        lines += _chances(chances)
    return "\n".join(line if isinstance(line, str) else line.render(language) for line in lines)


def _outlook(outlook: Outlook) -> Text:
    cards = " ".join(f"{card}×{copies}" for card, copies in outlook.unseen.items())
    if outlook.shanten == 0:
        return Text("Ready, waiting on {cards} ({count} in all)", cards=cards, count=outlook.count)
    return Text(
        "Shanten {shanten}, useful cards {cards} ({count} in all)",
        shanten=outlook.shanten,
        cards=cards,
        count=outlook.count,
    )


def _eleven(reply: ElevenReply) -> Iterator[Line]:
    if reply.shanten < 0:
        yield Text("This hand is complete. For its score, give ten cards and name the last with --win.")
    yield Text("Discards, fastest first:")
    for discard in reply.discards:
        yield Text("  {card}: {outlook}", card=discard.card, outlook=_outlook(discard))


def _chances(reply: Json) -> Iterator[Line]:
    yield Text("By your own draws alone ({draws} left):", draws=reply["draws"])
    for row in sorted(reply["rows"], key=lambda row: -(row["points"] or 0)):
        if row["ready"] is None or row["win"] is None:
            line = Text("too far from ready to work out")
        else:
            line = Text(
                "ready {ready}, win {win}, {points} points expected ({quiet} without riichi)",
                ready=f"{row['ready']:.1%}",
                win=f"{row['win']:.1%}",
                points=format(row["points"], ","),
                quiet=format(row["quiet_points"], ","),
            )
        yield Text("  {card}: {outlook}", card=row["card"], outlook=line) if row["card"] else line


def _win(question: Question, reply: WinReply) -> Iterator[Line]:
    at = question.situation
    sets = " ".join(write_hand(BY_NAME[card] for card in group.cards) for group in reply.groups)
    if at.tsumo:
        yield Text("Tsumo on {card}: {sets}", card=reply.win, sets=sets)
    else:
        yield Text("Ron on {card}: {sets}", card=reply.win, sets=sets)
    yield Text(
        "Seat wind {seat}, round wind {round}, {players} players",
        seat=name_of(at.seat_wind) or "-",
        round=name_of(at.round_wind),
        players=question.options.players,
    )
    if reply.why:
        yield Text("It cannot win: {why}", why=reply.why.text.to_text())
        return
    for line in reply.lines:
        yield Text(
            "  {han} han  {name}: {meaning}",
            han=line.han,
            name=line.name.to_text(),
            meaning=line.meaning.to_text(),
        )
    total = Text("{han} han, {points} points", han=reply.han, points=format(reply.points, ","))
    if reply.title:
        total = Text("{title}: {total}", title=reply.title.to_text(), total=total)
    yield Text("{total} (the dealer wins half as much again)", total=total) if reply.dealer else total
    yield from map(_payment, reply.payments)
    if reply.total != reply.points:
        yield Text("With the shares rounded up, the winner takes {points}.", points=format(reply.total, ","))


def _payment(share: Share) -> Text:
    points = f"{share.points:,}"
    if share.payer == "discarder":
        return Text("The discarder pays {points}.", points=points)
    if share.payer == "dealer":
        return Text("The dealer pays {points}.", points=points)
    if share.count == 1:
        return Text("The other player pays {points}.", points=points)
    return Text("The other {count} players pay {points} each.", count=share.count, points=points)
