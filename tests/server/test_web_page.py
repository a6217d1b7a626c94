"""The page in a real Chromium. One browser serves all the tests."""

import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PATIENCE_MS = 120_000
TEXT = "😀 For a hour, clouds hid sun. She has dog."

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on the PATH")


@pytest.fixture(scope="module")
def tab():
    expect.set_options(timeout=PATIENCE_MS)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        tab = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
        tab.set_default_timeout(PATIENCE_MS)
        tab.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
        yield tab
        browser.close()


@pytest.fixture
def page(tab, client):
    """A fresh page, which must throw nothing and ask no other server for anything."""
    faults = []

    def note_fault(error):
        faults.append(error)

    def note_request(request):
        if not request.url.removeprefix("blob:").startswith(str(client.base_url)):
            faults.append(request.url)

    tab.on("pageerror", note_fault)
    tab.on("request", note_request)
    tab.emulate_media(media="screen", color_scheme="light")
    tab.set_viewport_size({"width": 1100, "height": 700})
    tab.goto(str(client.base_url))
    yield tab
    tab.remove_listener("pageerror", note_fault)
    tab.remove_listener("request", note_request)
    assert not faults


def editor(page):
    return page.get_by_role("textbox", name="Your text")


def press(scope, name):
    scope.get_by_role("button", name=name).first.click()


def expect_underlined(page, *words):
    expect(page.locator("#write")).to_have_attribute("aria-busy", "false")
    expect(page.locator("mark")).to_have_text(list(words))


def write(page):
    editor(page).fill(TEXT)
    expect_underlined(page, "a", "sun", "dog")


def test_a_click_shows_the_reason_and_either_replacement_can_be_taken(page):
    write(page)
    page.locator("mark").last.click(force=True)  # the textarea lies on top
    popover = page.get_by_role("dialog")
    expect(popover).to_contain_text("singular and countable")
    press(popover, "Use “the dog”")
    expect(editor(page)).to_have_value(TEXT.replace("dog", "the dog"))
    expect(popover).to_be_hidden()


def test_accept_all_undo_redo_and_copy(page):
    fixed = "😀 For an hour, clouds hid the sun. She has a dog."
    write(page)
    press(page, "Accept all")
    expect(editor(page)).to_have_value(fixed)
    expect_underlined(page)
    press(page, "Undo")
    expect(editor(page)).to_have_value(TEXT)
    expect_underlined(page, "a", "sun", "dog")
    press(page, "Redo")
    press(page, "Copy text")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == fixed


def test_accept_all_leaves_someone_elses_words(page):
    editor(page).fill('For a hour she said: "We waited for a hour there."')
    expect_underlined(page, "a", "a")
    press(page, "Accept all")
    expect(editor(page)).to_have_value('For an hour she said: "We waited for a hour there."')


def test_a_dismissal_outlasts_typing_and_can_be_undone(page):
    write(page)
    press(page, "Dismiss, and keep “sun”")
    editor(page).press("Control+Home")
    page.keyboard.type("Hi. ")
    expect_underlined(page, "a", "dog")
    press(page, "Dismiss all")
    expect_underlined(page)
    page.keyboard.press("Control+z")
    expect_underlined(page, "a", "dog")


def test_the_keyboard_alone_reaches_everything(page):
    write(page)
    page.keyboard.press("F8")
    expect(page.get_by_role("dialog").get_by_role("button", name="Accept “an”")).to_be_focused()
    page.keyboard.press("Escape")
    expect(editor(page)).to_be_focused()
    page.keyboard.press("F8")
    page.keyboard.press("Enter")
    expect(editor(page)).to_have_value(TEXT.replace("sun", "the sun"))
    expect(page.get_by_role("status")).to_have_text("Accepted. 2 suggestions.")
    page.get_by_role("tab", name="Write").press("ArrowLeft")
    expect(page.get_by_role("tabpanel", name="Practice")).to_be_visible()


def test_a_late_answer_about_an_older_text_is_not_shown(page):
    expect_underlined(page)
    held = []
    page.route("**/check", lambda route: held.append(route), times=1)
    with page.expect_request("**/check"):
        editor(page).fill(TEXT)
    editor(page).fill("Clouds hid sun.")
    expect_underlined(page, "sun")
    held[0].continue_()
    expect_underlined(page, "sun")


def test_a_card_stays_open_when_a_check_finds_nothing_new(page):
    write(page)
    held = []
    page.route("**/check", lambda route: held.append(route), times=1)
    with page.expect_request("**/check"):
        page.keyboard.type(" ")
    page.keyboard.press("F8")
    expect(page.get_by_role("dialog")).to_be_visible()
    held[0].continue_()
    expect_underlined(page, "a", "sun", "dog")
    assert page.get_by_role("dialog").is_visible()


def test_markup_in_a_text_stays_text(page):
    text = "It took a hour <script>document.title = 1</script> to <img src=x> see the sun."
    editor(page).fill(text)
    expect_underlined(page, "a")
    expect(page.locator("#underlines")).to_have_text(text)
    start_exercise(page, text)
    expect(page.locator("#passage")).to_contain_text("<script>document.title = 1</script>")
    assert page.locator("main script, main img, #worksheet script, #worksheet img").count() == 0


def test_a_lost_server_is_reported_and_the_text_kept(page):
    expect_underlined(page)
    page.route("**/check", lambda route: route.abort(), times=1)
    editor(page).fill(TEXT)
    expect(page.get_by_role("alert")).to_contain_text("Cannot reach anthe")
    expect(editor(page)).to_have_value(TEXT)


def test_a_dropped_file_comes_back_fixed(page):
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "notes.md"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(drop, "Café `a hour` took a hour.\r\n")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download notes.fixed.md").click()
    assert download.value.path().read_bytes() == "Café `a hour` took an hour.\r\n".encode()

    page.set_input_files("#file", {"name": "a.docx", "mimeType": "", "buffer": b"%PDF-1.7"})
    expect(page.get_by_role("alert")).to_contain_text("a.docx: a PDF")


def start_exercise(page, text):
    page.get_by_role("tab", name="Practice").click()
    page.get_by_role("textbox", name="Passage").fill(text)
    press(page, "Hide the articles")


def test_practice_marks_explains_and_prints(page):
    start_exercise(page, "I saw a dog for an hour under the sun.")
    for number, article in enumerate(["the", "a", "the"], start=1):
        page.get_by_role("combobox", name=f"Gap {number},").select_option(article)
    press(page, "Check my answers")
    expect(page.get_by_role("heading", name="2 of 3 right")).to_be_focused()
    expect(page.locator("#explanations .verdict")).to_have_text(
        ["Also natural", "Not quite", "Right"]
    )
    expect(page.locator("#explanations")).to_contain_text("only one sun")

    page.emulate_media(media="print")
    expect(page.locator("main")).to_be_hidden()
    expect(page.locator("#worksheet .passage")).to_have_text(
        "I saw 1______ dog for 2______ hour under 3______ sun."
    )
    expect(page.locator("#worksheet .key b")).to_have_text(["a", "an", "the"])


def test_a_phone_in_the_dark_needs_no_sideways_scrolling(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme="dark")
    editor(page).fill(f"{'Long' * 40} clouds hid sun.")
    expect_underlined(page, "sun")
    page.keyboard.press("F8")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    expect(page.locator("body")).to_have_css("background-color", "rgb(19, 23, 22)")
