"""A player who has only the mouse, and sees only the page."""

from playwright.sync_api import expect

# A point at which a click would reach the area: its pieces and name count, other things do not.
_POINT_IN_AREA = """name => {
  for (const part of [...document.querySelectorAll('[data-area]')].reverse()) {
    if (part.dataset.area !== name) continue;
    const box = part.getBoundingClientRect();
    for (const across of [.5, .35, .65, .2, .8]) for (const down of [.5, .35, .65, .2, .8]) {
      const [x, y] = [box.left + box.width * across, box.top + box.height * down];
      const hit = document.elementFromPoint(x, y)?.closest('[data-area]');
      if (hit?.dataset.area === name) return [x, y];
    }
  }
}"""


def point_in(page, area):
    point = page.evaluate(_POINT_IN_AREA, area)
    assert point, f"{area} cannot be clicked"
    return point


def click_area(page, area):
    page.mouse.click(*point_in(page, area))


def lit_areas(page):
    return page.locator(".area.lit").evaluate_all("areas => areas.map(a => a.dataset.area)")


def next_question(page, previous=""):
    """Waits for a question other than `previous`, and gives its id; or None at the game's end."""
    asking = f'.table[data-question]:not([data-question=""], [data-question="{previous}"])'
    expect(page.locator(f"{asking}, #result[open]").first).to_be_visible()
    if page.locator("#result").is_visible():
        return None
    return page.locator(".table").get_attribute("data-question")


def figure(page, name, label):
    column = page.locator(".scoreboard thead th").all_inner_texts().index(label)
    return page.locator(".scoreboard tbody tr", has_text=name).locator("td").nth(column - 1)


def click_something(page, rng):
    """Answers the open question in one of the ways that the page offers."""
    if page.locator("#prompt form.picking").count():
        page.get_by_role("button", name="Confirm").click()
        return
    if page.locator("#prompt form.amounts").count():
        inputs = page.locator("#prompt .amount input").all()
        if not any(int(each.input_value()) for each in inputs):
            rng.choice(page.locator('#prompt [data-step="1"]').all()).click()
        page.get_by_role("button", name="Confirm").click()
        return
    buttons = page.locator(
        "#prompt .card.lit, #prompt .number .primary,"
        " #prompt button[data-answers]:not([aria-disabled], .card)"
    ).all()
    choice = rng.choice([*buttons, *lit_areas(page)])
    if isinstance(choice, str):
        click_area(page, choice)
    else:
        choice.click()
