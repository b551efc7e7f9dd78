"""The message across the top of the window."""

from tests.ui.driving import press


def test_the_banner_is_as_high_as_its_words(qtbot, launch, new_file):
    window = launch(new_file("dawn-guard"))
    banner = window.banner
    press("Shift+F3")
    qtbot.wait(50)
    line = banner.fontMetrics().lineSpacing()
    assert "all together" in banner.message.text() and banner.height() < 3 * line
    banner.say("A long story. " * 80)
    qtbot.waitUntil(lambda: banner.height() > banner.message.height() >= 4 * line)


def test_a_refusal_passes_and_trouble_stays(launch, new_file):
    banner = launch(new_file("dawn-guard")).banner
    banner.refuse("Not now.")
    assert banner.isVisible()
    banner.drop_refusal()
    assert not banner.isVisible()
    banner.refuse("Not now.")
    banner.say("The file is damaged.")
    banner.drop_refusal()
    assert banner.isVisible()


def test_a_refusal_goes_once_the_party_is_split(launch, new_file):
    window = launch(new_file("dawn-guard", example=True))
    press("Shift+F3")
    assert window.banner.isVisible()
    press("F3", "Down", "Return")
    assert not window.banner.isVisible()
