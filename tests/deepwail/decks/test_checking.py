import pytest

from manors.deepwail.decks import starter_deck
from tests.deepwail.decks.files import SMALL_CSV, problems, read

SHEET = SMALL_CSV.replace("terrified\n", "terrified,text,art\n")


def test_the_built_in_deck_has_the_rulebooks_components():
    deck = starter_deck()
    assert 1 + sum(card.copies for card in deck.locations) == 19
    assert sum(card.copies for card in deck.encounters) == 12
    assert len(deck.characters) == 4
    assert all(card.art and card.text for card in deck.cards)


def test_one_report_lists_every_problem_with_its_row_and_column():
    sheet = "My deck\n\n" + SMALL_CSV.replace("Hall,3,2,exhaust or panic", "Hall,-1,x,exaust or panik")
    assert problems(sheet.replace("character,Ben", "charcter,Ben")) == [
        'row 5, column copies: Copies must be a whole number from 0 to 300, not "-1".',
        'row 5, column ep: This must be a whole number from −99 to 99, not "x".',
        'row 5, column effect: "exaust" is not an effect word. Did you mean "exhaust"?',
        'row 5, column effect: "panik" is not an effect word. Did you mean "panic"?',
        'row 11, column kind: "charcter" is not a kind of card. Did you mean "character"?',
    ]


@pytest.mark.parametrize("minus", ["-", "−", "–", "'-"])
def test_negative_ep_and_a_bonus_are_read_as_people_type_them(minus):
    rows = f"entrance\nlocation,Pit,{minus}3,+2,If calm: gain 2.\nencounter,Thief,{minus}4,0\n"
    rows += "character,A\ncharacter,B"
    deck = read(f"kind,name,ep,bonus,effect\n{rows}")
    (pit,), (thief,) = deck.locations, deck.encounters
    assert (pit.ep, pit.bonus, str(pit.effect), thief.ep) == (-3, 2, "if calm: gain 2", -4)
    assert problems(f"kind,name,ep,bonus,effect\n{rows.replace('4,0', '4,1')}") == [
        "row 4, column bonus: Only locations have a bonus."
    ]


def test_what_is_left_out_takes_its_default():
    deck = read("kind,name,ep\nentrance\nlocation,Hall,0\ncharacter,A\ncharacter,B").to_dict()
    blank = {"effect": "", "text": "", "art": ""}
    assert deck["entrance"] == {"name": "Entrance", "ep": 0, **blank}
    assert deck["location"] == [{"name": "Hall", "copies": 1, "ep": 0, **blank}]
    assert deck["encounter"] == []


@pytest.mark.parametrize(
    ("row", "report"),
    [
        ("location,Attic,1,,", "ep: A location must give its EP"),
        ("location,Attic,1,100,", "ep: This must be a whole number from −99 to 99"),
        ("location,Attic,1,-100,", "ep: This must be a whole number from −99 to 99"),
        ("location,Attic,2.5,1,", "copies: Copies must be a whole number"),
        ("location,Attic,1.000,1,", 'copies: "1.000" could mean 1 or 1000'),
        ("location,Attic,1,1,peek 4", 'effect: "peek 4" needs a whole number from 1 to 3'),
        ("encounter,Bat,1,,gain or panic", 'effect: "gain" needs a whole number from 1 to 99'),
        (
            'location,Attic,1,1,"shuffle back, shuffle back"',
            'effect: A location may hold "shuffle back" only',
        ),
        ("location,Attic,1,1,shuffle back or hurry", "effect: A location may not hold both"),
        ("location,Attic,1,1,no panic", 'effect: "no panic" does not belong on this kind of card'),
        ("character,Cy,,,,unexhaust", 'calm: "unexhaust" is not allowed in an ability'),
        ("character,Cy,,,peek", "effect: A character has no effect"),
        ("character,Cy,2", "copies: There is one copy"),
        ("character,Cy,1,3", "ep: A character has no EP"),
        ("location,Attic,1,1,panic,hurry", "calm: Only characters have a CALM side"),
        ("encounter,,1", "name: The name is missing"),
        (",Bat,1", "kind: The kind is missing"),
        ("encounter," + "n" * 61, "name: A name has at most 60 letters"),
        ("encounter,Bat,,,,,," + "t" * 301, "text: A text has at most 300 letters"),
        ("encounter,Bat,,,by hand: " + "t" * 301, "effect: A text has at most 300 letters"),
        ("encounter,Bat,,," + "panic or " * 300 + "calm", "effect: This is far too long"),
        ("encounter,Bat,,,,,,,batz", 'art: "batz" is not a built-in picture. Did you mean "bats"?'),
        ("encounter,\x1b[2JBat", 'name: "\\x1b[2JBat" holds a character that is not text'),
        ('location,CAFE\u0301,2,6,"panic, hurry"', 'ep: "CAFÉ" is also in row 4, with a different ep'),
        ("encounter,hall", 'name: "hall" is also in row 3, as another kind of card'),
        ("character,Ben,1,,,calm", 'name: "Ben" is also in row 9, and a character comes only once'),
        ("entrance,Porch", "kind: A deck has one Entrance, and there is one in row 2"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_is_wrong_or_ambiguous_is_never_guessed(row, report):
    [problem] = problems(SHEET + row)
    assert problem.startswith(f"row 10, column {report}")


@pytest.mark.parametrize(
    ("row", "most", "report"),
    [
        ("encounter,Bat", 285, "A deck has at most 300 cards"),
        ("encounter,Bat {}", 52, "A deck has at most 60 different cards"),
        ("character,Child {}", 6, "A deck has at most 8 characters"),
    ],
)
def test_a_deck_may_reach_a_limit_but_not_pass_it(row, most, report):
    def with_more(count):
        return SHEET + "\n".join(row.format(number) for number in range(count))

    assert problems(with_more(most)) == []
    assert problems(with_more(most + 1))[0].startswith(report)


def test_a_deck_needs_an_entrance_a_location_and_two_characters():
    assert problems("kind,name\ncharacter,Ann") == [
        "The deck has no Entrance. Add one card of kind entrance.",
        "The deck needs at least one location.",
        "The deck needs at least 2 characters, and has 1.",
    ]


def test_any_card_can_be_written_by_hand():
    sheet = SMALL_CSV.replace("no panic", "By Hand: Sing").replace("escape", '"by hand: Swap, or PANIC"')
    deck = read(sheet)
    assert deck.by_hand == ("Entrance", "Ann")
    assert deck.characters[0].terrified.sentence == "Swap, or PANIC"
