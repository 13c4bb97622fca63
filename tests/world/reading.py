"""What a person finds on the World's screens."""

from bs4 import BeautifulSoup


def soup(response):
    assert response.status_code == 200
    return BeautifulSoup(response.text, "html.parser")


def links_in(part):
    """For the words of each link to a page, that page's id, or `new` if it offers to make one."""
    return {link.text: link["href"].split("/")[4] for link in part.select("a.page-link")}


def card(person, entry):
    return soup(person.get("table")).select_one(f"#entry-{entry.number} .post")


def secret_of(cast, page):
    return cast.control.page(page)["secrets"][0]["id"]


def secrets_read_by(person, page):
    return [secret["text"] for secret in person.page(page)["secrets"]]


def backlinks(person, page):
    return [link["text"] for link in person.page(page)["backlinks"]]


def titles(person):
    return [page["title"] for page in person.api("get", "pages").json()["pages"]]
