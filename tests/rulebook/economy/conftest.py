import pytest

DAY = 86_400


@pytest.fixture
def downtime(game):
    """Four days of Downtime with priced projects. Kit has 10,000 credits and no weapon."""
    game.house(priced_projects=True)
    game.end_mission()
    game.do("start_downtime", seconds=4 * DAY)
    game.given("Kit", weapons=())
    game.do("pay", operator="Kit", amount=10_000, reason="Savings")
    return game
