import pytest

from game.matches import live

from .browsers import Browser


@pytest.fixture(autouse=True)
def real_transactions(transactional_db, monkeypatch):
    """The site's safety rests on commits, so no test is wrapped in a transaction."""
    monkeypatch.setattr(live, "HOLD_SECONDS", 0.2)


@pytest.fixture
def me():
    return Browser()


@pytest.fixture
def friends():
    """Ann hosts Bo and Cy, and one computer, in a lobby."""
    ann, bo, cy = Browser(), Browser(), Browser()
    invite = ann.post("/friends/", name="Ann").invite
    bo.post(invite, name="Bo")
    cy.post(invite, name="Cy")
    return ann, bo, cy
