from lexassist.gui.dialogs.about import AboutDialog


def test_about_shows_the_credits_and_wordnets_notice(start):
    writer = start()
    writer.command("About LexAssist")
    shown = writer.dialog(AboutDialog).credits.toPlainText()
    assert "CoInCo, Kremer et al. 2014" in shown
    assert "LICENSEE agrees to preserve same." in shown
