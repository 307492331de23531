from random import Random

from playwright.sync_api import expect

import duralex
from tests.browser.clicking import click_something, next_question


def play_by_clicking(page, tmp_path, seed):
    """From the home page to the saved record. Gives the game, and the topics that were asked."""
    # The page has no field for a seed, and a failure should be repeatable.
    page.route(
        "**/api/v1/tables",
        lambda route: route.continue_(post_data=route.request.post_data_json | {"seed": seed}),
    )
    page.get_by_label("Name of player 1").fill("Zoë")
    page.get_by_role("button", name="Start the game").click()

    rng, question, topics = Random(1), "", set()
    while question := next_question(page, question):
        topics.add(page.locator("#prompt .question").get_attribute("data-topic"))
        click_something(page, rng)

    with page.expect_download() as download:
        page.get_by_role("link", name="Save record").click()
    download.value.save_as(tmp_path / "game.json")
    game = duralex.load(tmp_path / "game.json")
    assert game.over
    expect(page.locator("#result h2")).to_contain_text(game.names[game.winners[0]])
    cells = page.locator("#result tbody tr", has_text="Zoë").locator("td").all_inner_texts()
    assert tuple(int(cell.split()[0]) for cell in cells) == game.state.players[0].scores
    return game, topics


def test_a_whole_game_of_conquest(site, new_page, tmp_path):
    page = new_page(site)
    page.get_by_role("link", name="Conquest").click()
    game, topics = play_by_clicking(page, tmp_path, seed=7)
    assert topics >= {"deploy", "deploy pieces", "bid", "action", "move to", "levy", "candidate"}
    assert (game.state.season, len(game.rules.rule_set.amendments)) == (4, 10)
    expect(page.locator("#result thead th")).to_have_text(
        ["Player", "Season 1", "Season 2", "Season 3", "Season 4"]
    )


def test_a_whole_game_of_successors(site, new_page, tmp_path):
    page = new_page(site)
    page.get_by_role("link", name="Successors").click()
    # Steady bots would soon eliminate a player who clicks at random, and leave nothing to click.
    for seat in 2, 3, 4:
        page.get_by_label(f"Who plays seat {seat}").select_option("random")
    game, topics = play_by_clicking(page, tmp_path, seed=7)
    assert topics >= {"home", "recruit", "upkeep", "march to", "group", "alliance with", "retreat"}
    assert (game.state.turn, game.state.players[0].out) == (10, 0)
    assert len(game.rules.rule_set.amendments) == 6
