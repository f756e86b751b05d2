"""Lessons: short exercises on real states, judged after the real referee has had its say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from usoneko.core.game import State
from usoneko.core.text import Json, Text
from usoneko.core.views import to_data, whole_view

LEARNER = 0  # the learner's seat


@dataclass(frozen=True)
class Exercise:
    title: Text
    task: Text
    start: State
    script: Sequence[str]  # leads from `start` to the learner's turn, each action by whoever is to act
    answer: str  # one right action, to point at
    objection: Callable[[Any, str], Text | None]  # given the learner's view and action: what is wrong with it
    praise: Text
    replies: Sequence[str] = ()  # what the opponent does after a right action

    def to_data(self) -> Json:
        """The last two views, so that the page can act out the move that sets the question."""
        return {
            "title": self.title.to_data(),
            "task": self.task.to_data(),
            "answer": self.answer,
            "views": [_seen(state) for state in _through(self.start, self.script)[-2:]],
        }

    def attempt(self, action: str) -> Json:
        """A wrong try changes nothing. One that the rules forbid raises their own error."""
        state = _through(self.start, self.script)[-1]
        after = state.apply(LEARNER, action)
        if objection := self.objection(state.view(LEARNER), after.steps[-1].action):
            return {"right": False, "text": objection.to_data(), "views": []}
        views = [_seen(each) for each in _through(after, self.replies)]
        return {"right": True, "text": self.praise.to_data(), "views": views}


class Lesson(NamedTuple):
    """What a game's `lessons` module offers as `LESSON`."""

    exercises: Sequence[Exercise]
    advice: Sequence[Text]  # parting words

    def to_data(self) -> Json:
        return {
            "exercises": [exercise.to_data() for exercise in self.exercises],
            "advice": [line.to_data() for line in self.advice],
        }


def only(answer: str, otherwise: Text) -> Callable[[Any, str], Text | None]:
    """The objection for an exercise with one right action."""
    return lambda _, action: None if action == answer else otherwise


def _through(state: State, actions: Sequence[str]) -> list[State]:
    states = [state]
    for action in actions:
        states.append(states[-1].apply(states[-1].to_act[0], action))
    return states


def _seen(state: State) -> Json:
    view = state.view(LEARNER)
    seen: Json = to_data(whole_view(view.snapshot(), view.events))
    return seen
