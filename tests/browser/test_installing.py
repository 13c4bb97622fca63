"""The installed app: pushes through the service worker, no connection, upgrades and the tab."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, composer, from_the_menu, tap
from tests.certificates import Authority
from tests.push_service import push_service
from tests.sites import eventually

# Chromium would ask Google for a subscription, so the page is handed the stand-in's.
SUBSCRIBING = """(({ endpoint, ...keys }) => {
    const made = { endpoint, toJSON: () => ({ endpoint, keys }) };
    PushManager.prototype.getSubscription = async () => (localStorage.siteKey ? made : null);
    PushManager.prototype.subscribe = async (options) => {
        localStorage.siteKey = options.applicationServerKey;
        return made;
    };
})"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ title, body }) => `${title}: ${body}`)"""
TAPPING = """async () => {
    const [notification] = await registration.getNotifications();
    dispatchEvent(new NotificationEvent("notificationclick", { notification }));
}"""
HIDING = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def installed(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")
    return page


def start_a_fight(demo):
    """Mox goes first, and then Kit."""
    demo.control.do("add_npc", name="Guard", hp=20)
    demo.control.do("start_encounter", faces=[8, 10, 3, 2, 1], map=["......", "......"])


def end_the_turn(demo):
    demo.control.do("end_turn", combatant=demo.control.table()["encounters"][0]["active"])


def test_a_turns_push_reaches_the_service_worker_and_leads_to_the_board(site, page_of, tmp_path):
    authority = Authority(tmp_path)
    site.env |= {
        "DJANGO_SETTINGS_MODULE": "tests.loopback_settings",
        "SSL_CERT_FILE": str(authority.root),
    }
    site.start()
    demo = site.demo("--plain")
    with push_service(authority) as service:
        device = service.subscribe()
        phone = page_of(demo.kit, viewport=PHONE, permissions=["notifications"], whole_browser=True)
        phone.add_init_script(f"{SUBSCRIBING}({json.dumps(device.fields)})")
        installed(phone).reload()

        composer(phone).fill("I wait by the door.")
        tap(phone, "Post")
        with phone.expect_response(
            lambda reply: "devices" in reply.url and reply.request.post_data
        ):
            tap(phone, "Turn on push")
        device.site_key = phone.evaluate("localStorage.siteKey")
        with phone.expect_response(lambda reply: "left" in (reply.request.post_data or "")):
            phone.evaluate(HIDING, True)

        start_a_fight(demo)
        end_the_turn(demo)
        [push] = eventually(lambda: device.received)

    devtools = phone.context.new_cdp_session(phone)
    registrations = []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda told: registrations.extend(told["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    eventually(lambda: phone.evaluate("1") and registrations)
    message = {
        "origin": site.url,
        "registrationId": registrations[0]["registrationId"],
        "data": json.dumps(push),
    }
    devtools.send("ServiceWorker.deliverPushMessage", message)
    [shown] = eventually(lambda: phone.evaluate(SHOWN))
    assert "Kit" in shown
    assert "turn" in shown

    phone.context.service_workers[0].evaluate(TAPPING)
    expect(phone.get_by_role("button", name="End turn")).to_be_in_viewport()
    eventually(lambda: not phone.evaluate(SHOWN))

    tap(phone, "End turn")
    expect(phone).not_to_have_title(re.compile("Your turn"))
    expect(phone.locator("#push-offer")).to_be_hidden()
    phone.goto(f"{site.url}/notices/")
    expect(phone.get_by_text("This device", exact=True)).to_be_visible()
    phone.get_by_label("Bare pushes").check()
    tap(phone, "Send a test")
    expect(phone.locator("#push")).to_contain_text("A test is on its way")
    expect(phone.get_by_label("Bare pushes")).to_be_checked()


@pytest.mark.parametrize(
    ("script", "agent", "words"),
    [
        (
            'Object.defineProperty(self, "isSecureContext", {value: false})',
            None,
            "Push needs HTTPS",
        ),
        ("", "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)", "Add to Home Screen"),
        ("delete globalThis.PushManager", None, "has no push"),
    ],
)
def test_where_push_cannot_work_the_page_says_why(demo, page_of, script, agent, words):
    page = page_of(demo.kit, user_agent=agent)
    page.add_init_script(script)
    page.goto(f"{demo.site.url}/notices/")
    expect(page.get_by_text(words)).to_be_visible()
    expect(page.get_by_role("button", name="Turn on push")).to_be_hidden()


def test_with_no_connection_it_opens_to_the_draft_and_keeps_what_is_added(site, page_of):
    site.start()
    demo = site.demo("--plain")
    phone = installed(page_of(demo.kit, viewport=PHONE))
    composer(phone).fill("The rain")
    expect(phone.get_by_text("Draft saved")).to_be_attached()
    site.stop()
    phone.goto(site.url)
    expect(phone.get_by_role("heading", name="No connection")).to_be_visible()
    expect(phone.get_by_label("the story, to Everyone")).to_have_value("The rain")
    phone.locator("textarea").fill("The rain keeps on.")
    site.start()
    tap(phone, "Try again")
    expect(phone.get_by_role("heading", name="Your campaigns")).to_be_visible()
    phone.goto(demo.url)
    expect(composer(phone)).to_have_value("The rain keeps on.")


def test_nothing_private_is_kept_after_signing_out(demo, page_of):
    page = installed(page_of(demo.kit))
    composer(page).fill("Pangolin")
    expect(page.get_by_text("Draft saved")).to_be_attached()
    from_the_menu(page, "Menu", "Sign out")
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()
    kept = page.evaluate("""async () => {
        const texts = [JSON.stringify(localStorage)];
        for (const name of await caches.keys()) {
            const replies = await (await caches.open(name)).matchAll();
            for (const reply of replies) texts.push(await reply.text());
        }
        return texts.join();
    }""")
    assert "No connection" in kept
    assert not re.search(f"Pangolin|{demo.kit.username}|{demo.path}", kept)
    page.go_back()
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()


def test_an_open_page_takes_the_new_scripts_after_an_upgrade(site, page_of):
    site.start()
    demo = site.demo("--plain")
    reading, typing = (installed(page_of(demo.kit)) for _ in range(2))
    old = reading.evaluate("caches.keys()")
    composer(reading).fill("Half a thought")
    typing.keyboard.press("Control+k")
    expect(typing.locator("dialog[open]")).to_be_visible()
    site.stop()
    site.env["DJANGO_SETTINGS_MODULE"] = "tests.upgraded_settings"
    site.start()
    expect(typing.get_by_text("The site has been upgraded")).to_be_attached()
    expect(reading.locator("html")).not_to_have_attribute("data-build", old[0])
    expect(composer(reading)).to_have_value("Half a thought")
    new = [reading.locator("html").get_attribute("data-build")]
    eventually(lambda: reading.evaluate("caches.keys()") == new)


def test_a_hidden_tab_shows_whose_turn_it_is_and_sounds_once(demo, page_of):
    page = page_of(demo.kit)
    start_a_fight(demo)
    page.evaluate("""() => {
        globalThis.tones = 0;
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++;
    }""")
    page.get_by_label("Menu", exact=True).click()
    page.get_by_label("A sound on my turn").check()
    one_chime = page.evaluate("tones")
    page.evaluate(HIDING, True)
    end_the_turn(demo)
    expect(page).to_have_title(re.compile("^● Your turn"))
    expect(page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("calling"))
    page.evaluate(HIDING, False)
    end_the_turn(demo)
    expect(page).not_to_have_title(re.compile("Your turn"))
    assert page.evaluate("tones") == 2 * one_chime > 0


def test_leaving_the_page_lets_pushes_through_at_once(site, page_of):
    site.start()
    page = page_of(site.demo("--plain").kit)
    count = "from notices.models import OpenPage; print(OpenPage.objects.count())"

    def open_pages():
        return site.manage("shell", "--no-imports", "-c", count).stdout.strip()

    eventually(lambda: open_pages() == "1")
    page.goto("about:blank")
    eventually(lambda: open_pages() == "0")


def test_chromium_finds_the_site_fit_to_install(demo, page_of):
    page = installed(page_of(demo.kit, whole_browser=True))
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
