"""The top of the panel: the writer's word, what the engine makes of it, and why it is marked."""

from PySide6.QtWidgets import QLayout, QWidget

from lexassist.engine.results import Ranking, Verdict
from lexassist.gui.controls import column, label, named, one_line, row, scaled
from lexassist.gui.icons import ICON_SIZE
from lexassist.gui.mark_looks import LOOKS
from lexassist.session.marks import Mark

_VERDICTS = {
    Verdict.DOUBTFUL: "This is probably not the word you want.",
    Verdict.BEST: "Your word is the best fit.",
    Verdict.FINE: "Your word works, and so do others.",
    Verdict.NOTHING_CLOSE: "Nothing close: no other word will do.",
    Verdict.UNKNOWN: "LexAssist cannot judge whether this is right.",
}


class VerdictView(QWidget):
    """`buttons` go beside the word."""

    def __init__(self, buttons: QLayout) -> None:
        super().__init__()
        self.word = label()
        self.word.setFont(scaled(self.font(), 1.4, bold=True))
        self.verdict, self.reason = label(), label()
        self.confidence = label(role="muted", wrap=False)
        self.confidence.setToolTip("The chance that your word is right as written")
        self._has_finding = self._is_judged = False
        self._sample = named(label(wrap=False), "Kind of mark")
        self._sample.setFixedWidth(ICON_SIZE.width())
        heading = row(self.word, buttons)
        heading.setStretch(0, 1)
        sentences = row(self._sample, column(self.reason, self.verdict), self.confidence)
        sentences.setStretch(1, 1)
        layout = column(heading, sentences)
        layout.setSpacing(2)
        self.setLayout(layout)

    def show_word(self, word: str, waiting: str) -> None:
        """What is known before the engine answers."""
        self.word.setText(one_line(word, 40))
        self.verdict.setText(waiting)
        self._is_judged = False
        self._yield_to_reason()
        self.confidence.clear()

    def show_mark(self, mark: Mark | None) -> None:
        self._has_finding = bool(mark and mark.finding)
        self._yield_to_reason()
        self._sample.setVisible(mark is not None)
        self.reason.setVisible(self._has_finding)
        if mark:
            look = LOOKS[mark.kind]
            self._sample.setPixmap(look.icon().pixmap(ICON_SIZE, self.devicePixelRatioF()))
            self._sample.setToolTip(look.title)
            self.reason.setText(f"{look.title}: {mark.finding.reason}" if mark.finding else "")

    def show_ranking(self, ranking: Ranking) -> None:
        self.word.setText(one_line(ranking.word, 40))
        self.verdict.setText(_VERDICTS[ranking.verdict])
        self._is_judged = ranking.verdict != Verdict.NOTHING_CLOSE or bool(ranking.suggestions)
        self._yield_to_reason()
        self.confidence.setText("" if ranking.confidence is None else f"{_percent(ranking.confidence)} right")

    def _yield_to_reason(self) -> None:
        """A verdict would repeat the reason for a mark, or contradict it. One that explains an empty list stays."""
        self.verdict.setHidden(self._has_finding and self._is_judged)
        self.confidence.setHidden(self._has_finding)


def _percent(chance: float) -> str:
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"
