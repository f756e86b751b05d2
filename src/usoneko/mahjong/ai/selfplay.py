"""Kernel matches between styles. The thinkers use the very `Engine.decide` that the bots use."""

from collections.abc import Callable, Iterator, Sequence

from usoneko.mahjong.ai import match as kernel
from usoneko.mahjong.ai.engine import blank, engine, opening_scene
from usoneko.mahjong.ai.shapes import KINDS, Record
from usoneko.mahjong.ai.styles import Style
from usoneko.mahjong.cards import Cards
from usoneko.mahjong.options import Options

Sitter = Style | int  # a style, or kernel.RANDOM or kernel.FIRST
Watcher = Callable[["Match", int, int], None]  # told the seat and its discard, just before it is made


class Match:
    """A match whose walls depend only on the seed and the hand's number, so that they can be repeated."""

    def __init__(self, options: Options, seats: Sequence[Sitter], seed: int, walls: Sequence[Cards] = ()):
        self.seats, self._seed, self._walls = seats, seed, walls
        self.scene: Record = opening_scene(options)
        self.secrets: Record = blank(kernel.MATCH)
        self.secrets["has_dora"] = options.house_rules.dora
        for seat, sitter in enumerate(seats):
            self.secrets["player"][seat] = sitter if isinstance(sitter, int) else kernel.THINKER

    @property
    def scores(self) -> list[int]:
        return [int(score) for score in self.scene["scores"][: len(self.seats)]]

    def hands(self, watcher: Watcher | None = None) -> Iterator[int]:
        """Play on, pausing after each hand with its number."""
        own, scene, secrets, number = engine(), self.scene, self.secrets, 0
        while not secrets["over"]:
            secrets["random"] = (self._seed * 128 + number) * 0xD1342543DE82EF95 % 2**64
            kernel.shuffle(scene, secrets)
            if number < len(self._walls):
                secrets["wall"][: len(self._walls[number])] = self._walls[number]
            kernel.deal(own.tables, scene, secrets)
            action = -1
            while (seat := kernel.run(own.tables, scene, secrets, action)) != kernel.HAND_OVER:
                style = self.seats[seat]
                assert isinstance(style, Style)
                card, riichi = own.decide(scene, seat, int(secrets["hand"][seat]), style)
                if watcher:
                    watcher(self, seat, card)
                action = card + KINDS * riichi
            number += 1
            yield number

    def play(self, watcher: Watcher | None = None) -> list[int]:
        for _ in self.hands(watcher):
            pass
        return self.scores
