import pytest


@pytest.mark.parametrize("_", [1, 2])
def test_a_roll(server, new_page, _):
    page = new_page()
    page.goto(f"{server.url}/docs")
    script = """async () => {
        const { Starkeeper } = await import("/client/starkeeper.js");
        const starkeeper = new Starkeeper({ askForDie: () => 6 });
        return starkeeper.call("onedice/checks:resolve", { ability: 3, skill: 2, target: 8, dice: {} });
    }"""
    assert page.evaluate(script)["total"] == 11
