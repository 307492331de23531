"""Each calamity with a number, set up so that nothing but advances changes that number."""

import re

from tests.civilization.table import A, M, S, calamity

PEOPLE = "Messenia 5, Helos 4, Elis 4, Achaea 3, Arcadia 3, Ida 4, Mesara 5, Dikte 3"
"""31 tokens."""
SIX_CITIES = "cities Sparta, Argos, Pylos, Corinth, Olympia, Troezen"
NORTH = "Copais 5, Laurion 4, Locris 3, Histiaea 4, Andros 3"


def cities_lost(name, advances, cities=SIX_CITIES):
    t = calamity(name, f"{cities}; has {advances}").finish()
    return cities.count(",") + 1 - len(t.Spartans.cities)


def points_lost(name, advances):
    return 31 - calamity(name, f"{PEOPLE}; has {advances}").finish().points(S)


def neighbours_points_lost(name, advances):
    """The only other nation on the board is given all that it can be."""
    return 22 - calamity(name, Athenians=f"{NORTH}, Leuka 3; has {advances}").finish().points(A)


def eruption(advances):
    t = calamity("Volcano or Earthquake", f"Argos 3, Corinth 2; cities Troezen; has {advances}")
    return 10 - t.finish().points(S)


def neighbours_eruption(advances):
    neighbour = f"Troezen 1, Argos 3, Corinth 2; has {advances}"
    return 6 - calamity(
        "Volcano or Earthquake", "cities Troezen", Athenians=neighbour
    ).finish().points(A)


def civil_war_picks(advances):
    """The victim's pick, and the beneficiary's."""
    t = calamity("Civil War", f"{PEOPLE}, {NORTH}, Leuka 3; has {advances}", Athenians="Athens 1")
    t.finish("seize")
    own = t.game.rules.size(t.game.state.faction)
    t.finish("faction").say(S, "the second faction")
    return own, t.points(M) - own


def slaves(advances):
    """The tokens that are not counted, as the support that six cities then lack shows it."""
    people = "Messenia 5, Mesara 5, Copais 5, Helos 4, Pylos 1"
    t = calamity(
        "Slave Revolt", f"{people}; {SIX_CITIES.replace('Pylos', 'Tegea')}; has {advances}"
    )
    [lacking] = t.question().facts
    return 20 - 12 + lacking


def invaders(name, advances, also=""):
    """They beat one token without loss. What does not stay in Elis is then removed."""
    t = calamity(name, f"Elis 1; has {advances}", also=also).finish()
    return t.barbarians["Elis"] + int(re.search(r"\d+", t.log[-1])[0])


def cyclone(advances):
    return cities_lost("Cyclone", advances, "cities Kydonia, Knossos, Zakros, Thera, Melos")


def neighbours_cyclone(advances):
    cities = f"cities Kydonia, Zakros, Thera, Melos; has {advances}"
    return 4 - len(calamity("Cyclone", "cities Knossos", Minoans=cities).finish().Minoans.cities)


def corruption(advances):
    t = calamity("Corruption", f"hand Clay 9, Ochre 9; has {advances}").finish()
    return 18 - sum(t.Spartans.hand.values())


def regression(advances):
    return 5 - calamity("Regression", f"space 5; has {advances}").Spartans.space


def _of(measure, name):
    return lambda advances: measure(name, advances)


MEASURES = {
    "Volcano or Earthquake": eruption,
    "Volcano or Earthquake, secondary": neighbours_eruption,
    "Famine, secondary": _of(neighbours_points_lost, "Famine"),
    "Epidemic, secondary": _of(neighbours_points_lost, "Epidemic"),
    "Civil War": lambda advances: civil_war_picks(advances)[0],
    "Civil War, secondary": lambda advances: civil_war_picks(advances)[1],
    "Slave Revolt": slaves,
    "Barbarian Hordes": _of(invaders, "Barbarian Hordes"),
    "Sea People": lambda advances: invaders("Sea People", advances, "hellenization"),
    "Cyclone": cyclone,
    "Cyclone, secondary": neighbours_cyclone,
    "Corruption": corruption,
    "Regression": regression,
    **{name: _of(points_lost, name) for name in ("Famine", "Epidemic", "Tyranny")},
    **{
        name: _of(cities_lost, name)
        for name in (
            "Treachery",
            "Superstition",
            "Civil Disorder",
            "Iconoclasm and Heresy",
            "Piracy",
        )
    },
}
"""What each calamity comes to, for a victim with some advances."""

OUTCOMES = {
    "Volcano or Earthquake": {"": 5, "Urbanism": 9, "Urbanism, Engineering": 5, "Engineering": 5},
    "Volcano or Earthquake, secondary": {"": 1, "Urbanism": 5, "Urbanism, Engineering": 1},
    "Treachery": {"": 1, "Diplomacy": 2},
    "Famine": {"": 10, "Pottery": 5, "Calendar": 10},
    "Famine, secondary": {"": 8, "Pottery": 3, "Calendar": 3, "Pottery, Calendar": 0},
    "Superstition": {
        "": 3,
        "Mysticism": 2,
        "Deism": 2,
        "Enlightenment": 2,
        "Universal Doctrine": 4,
        "Mysticism, Deism, Enlightenment": 0,
    },
    "Civil War": {
        "": 15,
        "Music": 20,
        "Drama and Poetry": 20,
        "Democracy": 25,
        "Military": 10,
        "Naval Warfare": 10,
        "Philosophy": 0,
        "Advanced Military": 15,
        "Philosophy, Military": 0,
        "Philosophy, Military, Democracy": 5,
    },
    "Civil War, secondary": {"": 20, "Advanced Military": 15, "Military": 20},
    "Slave Revolt": {"": 15, "Mining": 20, "Enlightenment": 10, "Theocracy": 20, "Mythology": 10},
    "Barbarian Hordes": {"": 15, "Monarchy": 10, "Politics": 20, "Provincial Empire": 20},
    "Sea People": {
        "": 15,
        "Monarchy": 10,
        "Politics": 20,
        "Provincial Empire": 20,
        "Colonization": 20,
    },
    "Cyclone": {
        "": 3,
        "Masonry": 2,
        "Engineering": 1,
        "Trade Empire": 4,
        "Masonry, Engineering": 0,
    },
    "Cyclone, secondary": {"": 2, "Masonry": 1, "Engineering": 0, "Trade Empire": 3},
    "Epidemic": {
        "": 16,
        "Medicine": 8,
        "Anatomy": 8,
        "Roadbuilding": 21,
        "Trade Empire": 21,
        "Medicine, Anatomy": 0,
    },
    "Epidemic, secondary": {
        "": 10,
        "Medicine": 5,
        "Anatomy": 5,
        "Roadbuilding": 15,
        "Trade Empire": 15,
    },
    "Corruption": {"": 10, "Coinage": 15, "Law": 5},
    "Civil Disorder": {
        "": 3,
        **dict.fromkeys(["Music", "Drama and Poetry", "Law", "Democracy"], 2),
        **dict.fromkeys(["Military", "Roadbuilding", "Naval Warfare", "Advanced Military"], 4),
    },
    "Tyranny": {"": 15, "Sculpture": 10, "Monarchy": 20, "Provincial Empire": 20},
    "Iconoclasm and Heresy": {"": 4, "Philosophy": 3, "Theology": 1, "Monotheism": 5},
    "Regression": {"": 1, "Fundamentalism": 2, "Library": 0},
    "Piracy": {"": 2, "Cartography": 3, "Naval Warfare": 1},
}
