"""The map and the advances, written out apart from the game's data so as to check it."""

# An area's limit, and S for a city site, V for a volcano, I for inland.
REGIONS = """
Minoans: Knossos 3S, Kydonia 3S, Leuka 3, Ida 4, Phaistos 3S, Mesara 5, Dikte 3, Zakros 2S,
Thera 1SV, Naxos 4, Karpathos 1S, Rhodes 3S;
Athenians: Athens 3S, Laurion 4, Megara 2S, Thebes 3S, Copais 5, Delphi 1S, Locris 3, Chalcis 3S,
Histiaea 4, Karystos 2S, Andros 3, Melos 2SV, Delos 0;
Spartans: Sparta 3S, Helos 4, Messenia 5, Pylos 2S, Olympia 2S, Elis 4, Achaea 3, Arcadia 3I,
Tegea 2SI, Argos 3S, Corinth 2S, Troezen 2SV, Kythera 0;
Ionians: Miletus 3S, Ephesus 3S, Smyrna 2S, Sardis 3SI, Lydia 4I, Maeander 5I, Caria 4,
Halicarnassus 2S, Lycia 3, Chios 2S, Samos 1S, Kos 3V;
Trojans: Troy 3S, Dardania 4, Assos 2S, Cyzicus 2S, Bithynia 4, Mysia 5I, Phrygia 3I, Pergamon 3S,
Aeolis 3, Sestos 1S, Lesbos 3S, Lemnos 2S;
Epirotes: Dodona 3SI, Molossia 4I, Apollonia 2S, Chaonia 3, Thesprotia 4, Ambracia 3S,
Acarnania 5, Calydon 2S, Naupactus 2S, Aetolia 3I, Corcyra 2S, Cephallenia 2S, Pindus 0I;
Thracians: Hebros 5I, Odrysia 4I, Rhodope 3I, Sintice 4I, Amphipolis 3S, Abdera 2S, Maroneia 2S,
Ainos 2S, Perinthus 2S, Astica 3, Byzantium 3S, Thasos 2S;
Macedonians: Pella 3S, Paeonia 4I, Lyncestis 3I, Elimeia 3I, Dion 2S, Therma 3S, Olynthus 1S,
Larissa 3S, Trikka 5I, Phthia 4I, Iolcus 2S, Lamia 2S, Olympus 0I
"""
FLOOD_PLAINS = """
Copais: Thebes, Copais; Maeander: Miletus, Maeander; Achelous: Acarnania, Calydon;
Hebros: Hebros, Ainos; Strymon: Sintice, Amphipolis; Axios: Pella, Paeonia;
Peneus: Larissa, Trikka
"""
LAND_BORDERS = """
Knossos: Ida, Phaistos, Mesara, Dikte; Kydonia: Leuka; Leuka: Ida; Ida: Phaistos;
Phaistos: Mesara; Mesara: Dikte; Dikte: Zakros; Athens: Laurion, Megara, Thebes;
Megara: Thebes, Corinth; Thebes: Copais, Chalcis; Copais: Delphi, Locris;
Delphi: Locris, Naupactus, Lamia; Locris: Lamia; Chalcis: Histiaea, Karystos;
Sparta: Helos, Messenia, Tegea, Argos; Helos: Argos; Messenia: Pylos, Olympia, Arcadia, Tegea;
Olympia: Elis, Achaea, Arcadia; Elis: Achaea; Achaea: Arcadia, Corinth;
Arcadia: Tegea, Argos, Corinth; Tegea: Argos; Argos: Corinth, Troezen; Corinth: Troezen;
Miletus: Ephesus, Maeander, Halicarnassus; Ephesus: Smyrna, Sardis, Maeander;
Smyrna: Sardis, Aeolis; Sardis: Lydia, Maeander, Mysia, Phrygia, Pergamon, Aeolis;
Lydia: Maeander, Caria, Lycia, Phrygia; Maeander: Caria, Halicarnassus;
Caria: Halicarnassus, Lycia; Troy: Dardania, Assos; Dardania: Assos, Cyzicus, Mysia;
Assos: Mysia, Pergamon; Cyzicus: Bithynia, Mysia, Phrygia; Bithynia: Phrygia;
Mysia: Phrygia, Pergamon; Pergamon: Aeolis; Sestos: Ainos, Perinthus;
Dodona: Molossia, Chaonia, Thesprotia, Ambracia, Pindus;
Molossia: Apollonia, Chaonia, Pindus, Lyncestis, Elimeia; Apollonia: Chaonia, Lyncestis;
Chaonia: Thesprotia; Thesprotia: Ambracia; Ambracia: Acarnania, Aetolia, Pindus, Trikka;
Acarnania: Calydon, Aetolia; Calydon: Naupactus, Aetolia; Naupactus: Aetolia, Lamia;
Aetolia: Trikka, Phthia, Lamia; Pindus: Elimeia, Trikka;
Hebros: Odrysia, Maroneia, Ainos, Perinthus, Astica; Odrysia: Rhodope, Abdera, Maroneia;
Rhodope: Sintice, Amphipolis, Abdera; Sintice: Amphipolis, Pella, Paeonia, Therma;
Amphipolis: Abdera, Therma, Olynthus; Abdera: Maroneia; Maroneia: Ainos; Ainos: Perinthus;
Perinthus: Astica, Byzantium; Astica: Byzantium; Pella: Paeonia, Lyncestis, Elimeia, Dion, Therma;
Paeonia: Lyncestis; Lyncestis: Elimeia; Elimeia: Dion, Trikka, Olympus; Dion: Larissa, Olympus;
Therma: Olynthus; Larissa: Trikka, Phthia, Iolcus, Olympus; Trikka: Phthia, Olympus;
Phthia: Iolcus, Lamia; Iolcus: Lamia
"""
# Each area is adjacent by water to the next in its chain.
CHAINS = """
Apollonia, Chaonia, Thesprotia, Ambracia, Acarnania, Calydon, Naupactus, Delphi, Copais, Corinth,
Achaea, Elis, Olympia, Messenia, Pylos, Sparta, Helos, Argos, Troezen, Megara, Athens, Laurion,
Thebes, Locris, Lamia, Iolcus, Larissa, Dion, Pella, Therma, Olynthus, Amphipolis, Abdera,
Maroneia, Ainos, Sestos, Perinthus, Byzantium, Astica;
Byzantium, Bithynia, Cyzicus, Dardania, Troy, Assos, Pergamon, Aeolis, Smyrna, Ephesus, Miletus,
Halicarnassus, Caria, Lycia;
Helos, Kythera, Kydonia, Leuka, Ida, Knossos, Dikte, Zakros, Karpathos, Rhodes, Kos, Naxos, Melos,
Laurion, Karystos;
Ida, Phaistos, Mesara, Dikte;
Iolcus, Histiaea, Chalcis, Karystos, Andros, Delos, Naxos, Thera, Knossos
"""
STRAITS = """
Corcyra: Chaonia, Thesprotia; Cephallenia: Acarnania, Elis; Calydon: Elis; Naupactus: Achaea;
Chalcis: Thebes; Histiaea: Locris, Lamia; Melos: Thera; Thasos: Amphipolis, Abdera;
Lemnos: Olynthus, Troy; Sestos: Troy, Dardania; Lesbos: Assos, Pergamon, Chios; Chios: Smyrna;
Samos: Ephesus, Miletus, Delos; Kos: Halicarnassus; Rhodes: Caria, Lycia
"""
# Each also borders the next.
SEAS = """
Ionian Sea: Apollonia, Corcyra, Thesprotia, Acarnania, Cephallenia, Elis, Olympia, Messenia,
Pylos;
Libyan Sea: Pylos, Sparta, Kythera, Kydonia, Leuka, Phaistos, Mesara;
Myrtoan Sea: Kythera, Helos, Argos, Troezen, Laurion, Melos;
Cretan Sea: Kydonia, Leuka, Ida, Knossos, Dikte, Zakros, Thera, Melos;
Carpathian Sea: Zakros, Karpathos, Rhodes, Kos, Naxos, Thera;
Aegean Sea: Chalcis, Karystos, Andros, Delos, Samos, Chios, Lesbos;
Thracian Sea: Histiaea, Iolcus, Larissa, Dion, Olynthus, Thasos, Maroneia, Ainos, Lemnos, Troy,
Lesbos
"""
# Cost, groups, credits, special credit.
ADVANCES = """
Advanced Military | 260 | Civ | Civ 10, Sci 5 |
Agriculture | 120 | Cra | Cra 10, Sci 5 | Democracy 20
Anatomy | 270 | Sci | Cra 5, Sci 10 |
Architecture | 140 | Art | Art 10, Sci 5 | Mining 20
Astronavigation | 80 | Sci | Rel 5, Sci 10 | Calendar 10
Calendar | 180 | Sci | Civ 5, Sci 10 | Public Works 20
Cartography | 160 | Sci | Art 5, Sci 10 | Library 20
Cloth Making | 50 | Cra | Art 5, Cra 10 | Naval Warfare 10
Coinage | 90 | Sci | Civ 5, Sci 10 | Trade Routes 10
Cultural Ascendancy | 280 | Art | Art 10, Rel 5 |
Deism | 80 | Rel | Cra 5, Rel 10 | Fundamentalism 10
Democracy | 220 | Civ | Art 5, Civ 10 |
Diaspora | 270 | Rel | Art 5, Rel 10 |
Diplomacy | 180 | Art | Art 10, Civ 5 | Provincial Empire 20
Drama and Poetry | 80 | Art | Art 10, Rel 5 | Rhetoric 10
Empiricism | 60 | Sci | Art 5, Civ 5, Cra 5, Rel 5, Sci 10 | Medicine 10
Engineering | 160 | Cra, Sci | Cra 5, Sci 5 | Roadbuilding 20
Enlightenment | 160 | Rel | Cra 5, Rel 10 | Philosophy 20
Fundamentalism | 150 | Rel | Art 5, Rel 10 | Monotheism 20
Law | 170 | Civ | Civ 10, Rel 5 | Cultural Ascendancy 20
Library | 220 | Sci | Art 5, Sci 10 |
Literacy | 110 | Art, Civ | Art 10, Civ 10, Cra 5, Rel 5, Sci 5 | Mathematics 20
Masonry | 60 | Cra | Cra 10, Sci 5 | Engineering 10
Mathematics | 240 | Art, Sci | Art 10, Civ 10, Cra 10, Rel 10, Sci 10 |
Medicine | 140 | Sci | Cra 5, Sci 10 | Anatomy 20
Metalworking | 90 | Cra | Cra 10, Sci 5 | Military 10
Military | 170 | Civ | Civ 10, Cra 5 | Advanced Military 20
Mining | 230 | Cra | Cra 10, Sci 5 |
Monarchy | 60 | Civ | Civ 10, Rel 5 | Law 10
Monotheism | 240 | Rel | Civ 5, Rel 10 |
Monument | 180 | Cra, Rel | Cra 5, Rel 5 | Wonder of the World 20
Music | 80 | Art | Art 10, Rel 5 | Enlightenment 10
Mysticism | 50 | Art, Rel | Art 5, Rel 5 | Monument 10
Mythology | 60 | Rel | Art 5, Rel 10 | Literacy 10
Naval Warfare | 160 | Civ | Civ 10, Cra 5 | Diaspora 20
Philosophy | 240 | Rel, Sci | Rel 5, Sci 5 |
Politics | 230 | Art | Art 10, Rel 5 |
Pottery | 60 | Cra | Art 5, Cra 10 | Agriculture 10
Provincial Empire | 260 | Civ | Civ 10, Cra 5 |
Public Works | 230 | Civ | Civ 10, Cra 5 |
Rhetoric | 130 | Art | Art 10, Civ 5 | Politics 20
Roadbuilding | 220 | Cra | Cra 10, Sci 5 |
Sculpture | 50 | Art | Art 10, Civ 5 | Architecture 10
Theocracy | 80 | Civ, Rel | Civ 5, Rel 5 | Universal Doctrine 10
Theology | 250 | Rel | Rel 10, Sci 5 |
Trade Empire | 260 | Cra | Civ 5, Cra 10 |
Trade Routes | 180 | Cra | Cra 10, Rel 5 | Trade Empire 20
Universal Doctrine | 160 | Rel | Civ 5, Rel 10 | Theology 20
Urbanism | 50 | Civ | Civ 10, Sci 5 | Diplomacy 10
Wonder of the World | 280 | Art, Cra | Art 5, Cra 5 |
Written Record | 60 | Civ, Sci | Civ 5, Sci 5 | Cartography 10
"""


def items(text, separator=","):
    return [" ".join(item.split()) for item in text.split(separator) if item.strip()]


def lists(text):
    """`"A: B, C; D: E"` as lists by name."""
    return {name: items(rest) for name, rest in (row.split(":") for row in items(text, ";"))}


def counts(text):
    """`"Elis 4, Pylos 2"` as numbers by name."""
    return {name: int(n) for name, _, n in (item.rpartition(" ") for item in items(text))}


MARKS = dict(area.split() for areas in lists(REGIONS).values() for area in areas)
IN_THE_EXAMPLES = items(
    "Sparta, Thera, Kythera, Messenia, Elis, Helos, Pylos, Corinth, Megara, Copais, Knossos,"
    "Laurion, Locris, Athens, Argos, Tegea, Arcadia"
)
"""Their limits and sites are never tuned, since the worked examples rely on them."""
