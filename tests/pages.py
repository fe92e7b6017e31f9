"""What a user does on a page, for the tests that drive a browser."""


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def downloaded(page, format):
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        press(page, format)
    return download.value.path().read_text("utf-8")


def reaches_past_the_screen(page):
    """The texts of what a user would have to scroll sideways for. Tables and graphs may be wider."""
    return page.evaluate("""() => [...document.querySelectorAll("body *:not(.scrolls *, svg *, .options *)")]
        .filter((element) => element.checkVisibility() && element.getBoundingClientRect().right > innerWidth + 1)
        .map((element) => element.textContent.slice(0, 40))""")
