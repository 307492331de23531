from random import Random

from playwright.sync_api import expect

import duralex
from tests.browser.clicking import click_something, next_question


def test_a_whole_game_is_played_by_clicking(site, new_page, tmp_path):
    page = new_page(site)
    # The page has no field for a seed, and a failure should be repeatable.
    page.route(
        "**/api/v1/tables",
        lambda route: route.continue_(post_data=route.request.post_data_json | {"seed": 7}),
    )
    page.get_by_label("Name of player 1").fill("Zoë")
    page.get_by_role("button", name="Start the game").click()

    rng, question, topics = Random(1), "", set()
    while question := next_question(page, question):
        topics.add(page.locator("#prompt .question").get_attribute("data-topic"))
        click_something(page, rng)
    assert topics >= {"deploy", "deploy pieces", "bid", "action", "move to", "levy", "candidate"}

    with page.expect_download() as download:
        page.get_by_role("link", name="Save record").click()
    download.value.save_as(tmp_path / "game.json")
    game = duralex.load(tmp_path / "game.json")
    assert (game.over, game.state.season, len(game.rules.rule_set.amendments)) == (True, 4, 10)
    expect(page.locator("#result h2")).to_contain_text(game.names[game.winners[0]])
    expect(page.locator("#result thead th")).to_have_text(
        ["Player", "Season 1", "Season 2", "Season 3", "Season 4"]
    )
    cells = page.locator("#result tbody tr", has_text="Zoë").locator("td").all_inner_texts()
    assert tuple(int(cell.split()[0]) for cell in cells) == game.state.players[0].scores
