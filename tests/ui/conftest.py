import pytest

from app.actions import entities
from tests.ada import ada


@pytest.fixture
def with_ada(gm):
    """The window, open on Ada's locked sheet in a new Ringworld campaign."""
    gm.start_campaign()
    gm.session.open(gm.campaign.run(entities.add, ada(pursuits=["Explorer"])))
    gm.settle()
    return gm
