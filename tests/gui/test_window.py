"""Preferences, looks, access and the first run."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QDialog, QDialogButtonBox, QSpinBox, QWidget

from lexassist.engine.results import FindingKind
from lexassist.gui import theme
from lexassist.gui.dialogs.preferences import PreferencesDialog
from lexassist.storage.folders import settings_folder
from lexassist.storage.settings import load_settings


def test_the_first_run_teaches_on_an_untitled_sample_and_the_second_does_not(start):
    writer = start(tour_seen=False)
    assert writer.parts.buffer.document.path is None
    assert writer.banner("tour").startswith("1 of 3")
    writer.wait_for_marks()
    assert ("thicknes", FindingKind.SPELLING) in writer.marked()
    writer.click_word("thicknes")
    writer.wait_for_list()
    assert writer.banner("tour").startswith("2 of 3")
    writer.click_suggestion("thickness")
    writer.answer_banner("tour", "Done")
    writer.quit()
    again = start()
    assert not again.text
    assert not again.parts.banners.shown


def test_preferences_take_effect_and_the_window_comes_back_as_it_was_left(write, start):
    writer = write("We recieve the post.")
    writer.wait_for_marks()
    assert writer.marked()
    writer.window.resize(760, 640)
    writer.press("Ctrl+=", "Ctrl+=")
    writer.command("Preferences")
    dialog = writer.dialog(PreferencesDialog)
    dialog.kinds[FindingKind.SPELLING].click()
    dialog.fields["theme"].setCurrentText("Dark")
    dialog.font_size.setValue(20)
    dialog.accept()
    writer.until(lambda: ("recieve", FindingKind.SPELLING) not in writer.marked())
    writer.quit()
    again = start()
    assert again.window.size().toTuple() == (760, 640)
    assert again.page.document().defaultFont().pointSizeF() == pytest.approx(24)
    assert again.page.viewport().grab().toImage().pixelColor(5, 200) == QColor(theme.DARK.page)


def test_a_damaged_settings_file_is_set_aside_with_a_message(start, monkeypatch):
    start().quit()
    (settings_folder() / "settings.json").write_text('{"version": 1, "level": ')
    monkeypatch.setattr("lexassist.engine.models.needs_download", lambda *_: True)  # the default model is `full`
    writer = start()
    assert "settings.damaged" in writer.banner("settings")
    assert (settings_folder() / "settings.damaged").read_text() == '{"version": 1, "level": '
    assert load_settings().level == "normal"


@pytest.mark.parametrize("command", [None, "Preferences", "Edit Glossary", "Review and Export", "Keyboard Shortcuts"])
def test_every_control_that_takes_the_focus_has_an_accessible_name(start, command):
    writer = start()
    if command:
        writer.command(command)
    root = writer.dialog(QDialog) if command else writer.window

    def is_part_of_another(widget):
        parent = widget.parentWidget()
        compound = (QComboBox, QSpinBox, QAbstractItemView, QDialogButtonBox)
        return parent is not None and (isinstance(parent, compound) or is_part_of_another(parent))

    controls = [each for each in root.findChildren(QWidget) if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
    assert controls
    assert [each for each in controls if not each.accessibleName() and not is_part_of_another(each)] == []


def test_f6_takes_the_keyboard_to_a_message_and_to_the_panel(start):
    writer = start(tour_seen=False)
    writer.press("F6", "Space")
    assert not writer.parts.banners.shown
    assert writer.page.hasFocus()
    writer.press("F6", "Right")
    assert writer.parts.overview.isVisible()
    writer.press("F6")
    assert writer.page.hasFocus()


def test_no_two_commands_share_a_shortcut(start):
    keys = [key.toString() for action in start().window.menus.actions.values() for key in action.shortcuts()]
    assert len(keys) == len(set(keys))


def luminance(name):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(name).getRgbF()[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_and_marks_have_the_contrast_that_wcag_asks_of_text(colours):
    inks = (colours.text, colours.muted, colours.accent, colours.good, colours.bad)
    pairs = [(ink, paper) for ink in inks for paper in (colours.page, colours.window, colours.tint)]
    pairs += [(ink, colours.page) for ink in (colours.warning, colours.purple, colours.teal)]
    pairs += [(colours.text, paper) for paper in (colours.selection, colours.match)]
    for pair in pairs:
        dark, light = sorted(map(luminance, pair))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, pair
