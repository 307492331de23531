"""Scenarios in the API and on the pages."""

API = "/api/v1/tables"


def request_table(client, game="semper-victor", **more):
    seats = [{"name": name, "player": "human"} for name in ("Ann", "Bob")]
    return client.post(API, json={"game": game, "seats": seats, **more})


def test_a_table_keeps_its_scenario(client):
    table = request_table(client, scenario="constantine").json()["id"]
    assert client.get(f"{API}/{table}").json()["scenario"] == "constantine"
    assert "<i>Constantine against Licinius, 313 to 324</i>" in client.get("/").text
    assert "brothers-in-law" in client.get(f"/tables/{table}").text
    assert "Scenario: Constantine against Licinius" in client.get(f"/tables/{table}/rules").text


def test_the_first_scenario_is_the_default_and_a_game_with_none_has_no_history(client):
    table = request_table(client).json()["id"]
    assert client.get(f"{API}/{table}").json()["scenario"] == "julian"
    table = request_table(client, "conquest").json()["id"]
    assert 'id="history"' not in client.get(f"/tables/{table}").text


def test_a_scenario_that_does_not_fit_is_refused_with_the_reason(client):
    for asked, reason in (
        ({"scenario": "hadrian"}, "hadrian"),
        ({"scenario": "magnence", "amendments": ["guards-mobile"]}, "for the scenario julian"),
        ({"game": "conquest", "scenario": "julian"}, "has no scenarios"),
    ):
        refused = request_table(client, **asked)
        assert (refused.status_code, reason in refused.json()["error"]) == (400, True)
    assert "Saved games" not in client.get("/").text


def test_the_rules_page_is_for_one_scenario_and_its_search_stays_in_it(client):
    def page(**query):
        return client.get("/games/semper-victor/rules", params=query).text

    assert ('id="S7.5"' in page(), 'id="S8.4"' in page()) == (False, True)
    magnence = page(scenario="magnence")
    assert ('id="S7.5"' in magnence, 'id="S8.4"' in magnence) == (True, False)
    assert '<input type="hidden" name="scenario" value="magnence">' in magnence


def test_the_rules_are_searched_in_the_spellings_of_the_original(client):
    found = client.get("/games/semper-victor/rules", params={"q": "Bagandes"}).text
    assert 'id="X3"' in found
    assert 'value="Bagandes"' in found
