"""Typed facts, each of which is one sentence of advice and its marks on the board.

A fact holds only what the seat can know. The tests check every kind against the referee.
"""
