"""What a summary keeps of a call that has too much to tell."""

from types import SimpleNamespace

from starkeeper.club.table_narrator import TableNarrator
from starkeeper.engine.news import News, Weight, harm_to, news_of
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.secrecy.subjects import subject_of

WREN, JACKAL = Character(name="Wren"), Character(name="Jackal", secrecy=Secrecy(revealed_fields=["name"]))
MISS = News(Weight.ROUTINE, lambda _: "Miss.")


def news(text, weight=Weight.ROUTINE):
    return News(weight, lambda _: text)


def summary(story, member_id=""):
    roll = TableNarrator(SimpleNamespace(public=True), has_nameless=False)
    for words in story:
        roll.tell(words)
    return roll.summary_for(member_id)


def test_harm_and_falls_are_kept_with_their_causes_ahead_of_misses():
    kill = [news("Wren hits."), news("Thug falls.", Weight.FALL)]
    wound = [news("Jackal hits."), harm_to(WREN, "Wren takes 6.")]
    story = [news("First."), MISS, MISS, *kill, MISS, *wound, MISS, news("Last.")]
    assert summary(story) == "First. … Wren hits. Thug falls. … Jackal hits. Wren takes 6. … Last."


def test_the_ending_outlasts_falls_and_falls_outlast_harm():
    falls = [news(f"{number} falls.", Weight.FALL) for number in range(1, 8)]
    story = [harm_to(WREN, "Wren takes 6."), *falls, news("It is over.", Weight.ENDING), news("Wren rests.")]
    assert summary(story) == "1 falls. 2 falls. 3 falls. 4 falls. … 7 falls. It is over. …"


def test_concealed_harm_leaves_no_gap():
    story = [news("Wren hits."), harm_to(JACKAL, "Jackal takes 6."), MISS]
    assert summary(story) == "Wren hits. Miss."
    assert summary(story, None) == "Wren hits. Jackal takes 6. Miss."


def test_a_repeated_sentence_does_not_crowd_out_other_harm():
    story = [MISS, *[news("Thug is hurt.", Weight.HARM)] * 8, MISS, harm_to(WREN, "Wren takes 6."), MISS]
    assert summary(story).endswith("Thug is hurt. Miss. Wren takes 6. Miss.")


def test_someone_who_keeps_falling_does_not_crowd_out_a_death():
    wren = subject_of(WREN)
    falls = [news_of(wren, Weight.FALL, news(f"Wren is dying until round {round}.")) for round in range(3, 10)]
    story = [*falls[:6], news("Thug dies.", Weight.FALL), news("Boss dies.", Weight.FALL), falls[6]]
    assert summary(story).endswith("Thug dies. Boss dies. Wren is dying until round 9.")
