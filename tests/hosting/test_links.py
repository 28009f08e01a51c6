"""A link works with whatever a chat app leaves on its end."""

import pytest

from tests.browsers import Browser

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize(
    "ending", ["/)", "/,", "/!", "/).", "/%29", "/%2529", "/）", "/。", "/”", "/%20", "/)/", "！"]
)
def test_punctuation_after_a_link_is_forgiven(client, ending):
    invite = Browser().post("/friends/", name="Ann").invite
    for path in (invite, "/rules/"):
        response = client.get(path.removesuffix("/") + ending, follow=True)
        assert (response.status_code, response.redirect_chain[-1][0]) == (200, path)


def test_the_home_page_and_a_query_are_kept(client):
    assert client.get("/!")["Location"] == "/"
    assert client.get("/rules/)?players=5")["Location"] == "/rules/?players=5"


@pytest.mark.parametrize("path", ["/missing/)", "/%2Fexample.org/)", f"/join/{'f' * 32}/"])
def test_a_link_to_nothing_is_not_redirected(client, path):
    assert client.get(path).status_code in (404, 410)
