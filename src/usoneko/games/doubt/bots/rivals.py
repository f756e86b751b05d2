"""Doubt Chess's ladder of rivals. The board grows with them, so that the first games are short races."""

from usoneko.core.rival import Rival, plain
from usoneko.core.text import text_in
from usoneko.games.doubt.bots import characters
from usoneko.games.doubt.bots.levels import RATINGS

# With no 3 among these, a move of three squares is a lie that a newcomer can be sure of.
_SIX = {"pieces": "11222K", "best_of": 1}
_SEVEN = {"pieces": "112233K", "best_of": 1}
_EIGHT = {"pieces": "1122233K", "best_of": 1}
_TEN = {"best_of": 1}

RIVALS = (
    Rival(
        id="chibi",
        name=text_in("cat", "Chibi"),
        style=text_in("rival", "A kitten who cannot keep a secret."),
        tip=text_in("rival", "Chibi’s leaps of three squares are always lies. Doubt them."),
        level=1,
        rating=610,
        options=_SIX,
        bot=characters.Kitten,
        remarks={
            "greeting": text_in("rival", "Play with me!"),
            "daring": text_in("rival", "Boing!"),
            "gain": text_in("rival", "Did I do that?"),
            "loss": text_in("rival", "Mew! No fair!"),
            "victory": text_in("rival", "I won? I won!"),
            "defeat": text_in("rival", "Again! Again!"),
        },
    ),
    Rival(
        id="makoto",
        name=text_in("cat", "Makoto"),
        style=text_in("rival", "Never lies, and believes everything."),
        tip=text_in("rival", "Never doubt Makoto. Lie freely, and let your king leap ahead."),
        level=1,
        rating=885,
        options=_SEVEN,
        bot=characters.Honest,
        remarks={
            "greeting": text_in("rival", "Let us play fair."),
            "daring": text_in("rival", "Quite true, I assure you."),
            "gain": text_in("rival", "I do beg your pardon."),
            "loss": text_in("rival", "Oh, dear me."),
            "victory": text_in("rival", "Honesty pays."),
            "defeat": text_in("rival", "Was any of that true?"),
        },
    ),
    Rival(
        id="kage",
        name=text_in("cat", "Kage"),
        style=text_in("rival", "Dresses another cat up as the king."),
        tip=text_in("rival", "The first cat that Kage creeps forward is a double. The king comes later."),
        level=2,
        rating=985,
        options=_SEVEN,
        bot=characters.Impostor,
        remarks={
            "greeting": text_in("rival", "Guess which is the king."),
            "daring": text_in("rival", "Eyes on the wrong cat?"),
            "gain": text_in("rival", "All part of the act."),
            "loss": text_in("rival", "That was not in the script."),
            "victory": text_in("rival", "And the curtain falls."),
            "defeat": text_in("rival", "Unmasked!"),
        },
    ),
    Rival(
        id="hayate",
        name=text_in("cat", "Hayate"),
        style=text_in("rival", "Runs the king from the very start."),
        tip=text_in(
            "rival", "Hayate sends the king out early. Meet the cat that heads for a corner with a guard."
        ),
        level=2,
        rating=1020,
        options=_SEVEN,
        bot=characters.Runner,
        remarks={
            "greeting": text_in("rival", "Race you!"),
            "daring": text_in("rival", "Whoosh!"),
            "gain": text_in("rival", "Out of my way!"),
            "loss": text_in("rival", "Whoa, I tripped!"),
            "victory": text_in("rival", "Too slow!"),
            "defeat": text_in("rival", "One more lap!"),
        },
    ),
    Rival(
        id="giro",
        name=text_in("cat", "Giro"),
        style=text_in("rival", "A detective who doubts far too much."),
        tip=text_in("rival", "Make long moves that are true, and collect Giro’s penalties."),
        level=2,
        rating=1125,
        options=_EIGHT,
        bot=characters.Doubter,
        remarks={
            "greeting": text_in("rival", "Everyone is a suspect."),
            "daring": text_in("rival", "I smell a clue."),
            "gain": text_in("rival", "Just as I deduced."),
            "loss": text_in("rival", "The plot thickens…"),
            "victory": text_in("rival", "Case closed."),
            "defeat": text_in("rival", "A perfect crime!"),
        },
    ),
    Rival(
        id="tora",
        name=text_in("cat", "Tora"),
        style=text_in("rival", "A hunter who cannot resist a capture."),
        tip=text_in("rival", "Offer Tora a guarded cat as bait, and take the hunter in return."),
        level=3,
        rating=1430,
        options=_TEN,
        bot=characters.Hunter,
        remarks={
            "greeting": text_in("rival", "I have not eaten today."),
            "daring": text_in("rival", "Here I come!"),
            "gain": text_in("rival", "Gotcha!"),
            "loss": text_in("rival", "Grrr…"),
            "victory": text_in("rival", "A fine meal."),
            "defeat": text_in("rival", "The hunter, hunted."),
        },
    ),
    Rival(
        id="shizu",
        name=text_in("cat", "Shizu"),
        style=text_in("rival", "Lets your lies pass, until you near the goal."),
        tip=text_in("rival", "Lie to Shizu far from the goal, and tell the truth within three steps of it."),
        level=4,
        rating=1560,
        options=_TEN,
        bot=characters.Patient,
        remarks={
            "greeting": text_in("rival", "Do come in, dear."),
            "daring": text_in("rival", "Pardon me."),
            "gain": text_in("rival", "I have been waiting."),
            "loss": text_in("rival", "My, how bold."),
            "victory": text_in("rival", "Do call again."),
            "defeat": text_in("rival", "Beautifully done."),
        },
    ),
    Rival(
        id="nekomata",
        name=text_in("cat", "Nekomata"),
        style=text_in("rival", "The boss. Sees through lies, and remembers your habits."),
        tip=text_in(
            "rival", "Nekomata learns from your matches. Change where your king starts and how it runs."
        ),
        level=5,
        rating=RATINGS[5],
        options={"best_of": 3},
        bot=plain,
        remarks={
            "greeting": text_in("rival", "A hundred years of lies, I have heard."),
            "daring": text_in("rival", "Doubt me, if you dare."),
            "gain": text_in("rival", "As foreseen."),
            "loss": text_in("rival", "Oh? Interesting."),
            "victory": text_in("rival", "Come back in a century."),
            "defeat": text_in("rival", "To think that I was fooled…"),
        },
    ),
)
