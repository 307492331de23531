"""The map, written out apart from the game's data so as to check it."""

# Number/name/terrain/town/seas. T is a town, C a capital, and * the chief town.
ZONES = """
Bri1/Eburacum/c/T/1; Bri2/Cambria/r//; Bri3/Londinium/c/T*/1; Gal1/Colonia/c/T/;
Gal2/Treveri/c/C*/; Gal3/Lutetia/c/T/; Gal4/Argentorate/c/T/; Gal5/Augustodunum/c/T/;
Gal6/Armorica/c//12; Gal7/Belgica/c//1; Vie1/Burdigala/c/T/2; Vie2/Narbonensis/c//3;
Vie3/Arelate/c/T*/3; Vie4/Arverni/r//; His1/Gallaecia/r//2; His2/Tarraco/c/T/3;
His3/Emerita/c/T*/; His4/Carthaginiensis/c//3; His5/Baetica/c//23; His6/Tingitana/r//23;
Ita1/Raetia/r//; Ita2/Aquileia/c/T/5; Ita3/Mediolanum/c/C*/; Ita4/Ravenna/c/T/5; Ita5/Roma/c/T/4;
Ita6/Apulia/c//45; Ita7/Sicilia/c//45; Afr1/Mauretania/r//3; Afr2/Numidia/c//4;
Afr3/Carthago/c/T*/4; Afr4/Tripolitania/d//5; Pan1/Noricum/r//; Pan2/Savaria/c//;
Pan3/Sirmium/c/C*/; Pan4/Salona/r/T/5; Moe1/Moesia Prima/c//; Moe2/Serdica/c/T/;
Moe3/Thessalonica/c/C*/6; Moe4/Epirus/r//5; Moe5/Athenae/r/T/56; Thr1/Scythia/c//8;
Thr2/Hadrianopolis/c/T/6; Thr3/Byzantium/c/T*/68; Asi1/Hellespontus/c//6; Asi2/Ephesus/c/T*/6;
Asi3/Pisidia/r//7; Pon1/Nicomedia/c/C*/8; Pon2/Ancyra/c/T/; Pon3/Pontus/r//8; Pon4/Caesarea/r/T/;
Ori1/Cyrenaica/d//7; Ori2/Alexandria/c/T/7; Ori3/Thebais/d//; Ori4/Aelia/c/T/7;
Ori5/Phoenice/c//7; Ori6/Antiochia/c/C*/7; Ori7/Cilicia/r//7; Ori8/Edessa/c/T/;
Ori9/Nisibis/c/T/
"""
LINKS = """
Bri1: Bri2, Bri3, Picti; Bri2: Bri3; Gal1: Gal2, Gal7, Frisii, Franci;
Gal2: Gal3, Gal4, Gal5, Gal7, Franci, Alamanni; Gal3: Gal5, Gal6, Gal7, Vie4;
Gal4: Gal5, Ita1, Ita3, Alamanni; Gal5: Vie3, Vie4, Ita3; Gal6: Vie1, Vie4; Gal7: Frisii;
Vie1: Vie2, Vie4, His1, His2; Vie2: Vie3, Vie4, His2; Vie3: Vie4, Ita3; His1: His2, His3, His4;
His2: His4; His3: His4, His5; His4: His5; His6: Mauri, Afr1; Ita1: Ita2, Ita3, Pan1, Alamanni;
Ita2: Ita3, Ita4, Pan1, Pan2, Pan4; Ita3: Ita4; Ita4: Ita5; Ita5: Ita6; Afr1: Afr2, Mauri;
Afr2: Afr3, Afr4, Mauri; Afr3: Afr4; Afr4: Ori1, Mauri; Pan1: Pan2, Alamanni, Quadi;
Pan2: Pan3, Pan4, Quadi, Sarmatae; Pan3: Pan4, Moe1, Moe4, Sarmatae; Pan4: Moe4;
Moe1: Moe2, Moe4, Sarmatae, Gothi 1; Moe2: Moe3, Moe4, Thr1, Thr2, Gothi 1;
Moe3: Moe4, Moe5, Thr2; Moe4: Moe5; Thr1: Thr2, Gothi 1, Gothi 2; Thr2: Thr3;
Asi1: Asi2, Asi3, Pon1; Asi2: Asi3; Asi3: Pon1, Pon2, Ori7; Pon1: Pon2; Pon2: Pon3, Pon4, Ori7;
Pon3: Pon4, Ori8, Ori9, Armenia; Pon4: Ori6, Ori7, Ori8; Ori1: Ori2, Ori3; Ori2: Ori3, Ori4;
Ori3: Blemmyes; Ori4: Ori5, Arabes; Ori5: Ori6, Ori8, Persae 3, Arabes; Ori6: Ori7, Ori8;
Ori8: Ori9, Persae 3; Ori9: Armenia, Persae 2, Persae 3; Frisii: Franci; Franci: Alamanni, Quadi;
Alamanni: Quadi; Quadi: Sarmatae, Gothi 2; Sarmatae: Gothi 1, Gothi 2; Gothi 1: Gothi 2;
Armenia: Persae 2, Persae 4; Persae 1: Persae 2, Persae 3, Persae 4, Arabes;
Persae 2: Persae 3, Persae 4; Persae 3: Arabes
"""
STRAITS = "Bri3: Gal7; His5: His6; Ita6: Ita7; Thr3: Pon1; Thr2: Asi1"
PASSES = "Ita3: Vie3, Gal4, Gal5"
SEAS = "12", "23", "34", "45", "56", "57", "67", "68"
