"""The top of the panel: the writer's word, what the engine makes of it, and why it is marked."""

from PySide6.QtWidgets import QWidget

from lexassist.engine.results import Ranking, Verdict
from lexassist.gui.controls import column, label, named, one_line, row, scaled
from lexassist.gui.icons import ICON_SIZE
from lexassist.gui.mark_looks import LOOKS
from lexassist.gui.panel.bars import Bar
from lexassist.session.marks import Mark

_VERDICTS = {
    Verdict.DOUBTFUL: ("Another word fits much better.", "warning"),
    Verdict.BEST: ("Your word is the best fit.", "good"),
    Verdict.FINE: ("Your word works, and so do others.", "good"),
    Verdict.NOTHING_CLOSE: ("Nothing close: no other word is likely to suit.", "good"),
}
_CONFIDENCE = "Your word’s share of the chances here, among itself and its close rivals"


class VerdictView(QWidget):
    def __init__(self, beside_verdict: QWidget) -> None:
        super().__init__()
        self.word = label()
        self.word.setFont(scaled(self.font(), 1.6, bold=True))
        self.verdict = label()
        self.reason = label()
        self.confidence = label(role="muted", wrap=False)
        self.confidence.setToolTip(_CONFIDENCE)
        self._bar = Bar(64)
        self._has_finding = self._is_judged = False
        self._sample = named(label(wrap=False), "Kind of mark")
        self._sample.setFixedWidth(ICON_SIZE.width())
        heading = row(self.word, self.confidence, self._bar)
        heading.setStretch(0, 1)
        verdict = row(self.verdict, beside_verdict)
        verdict.setStretch(0, 1)
        self.setLayout(column(heading, verdict, row(self._sample, self.reason)))

    def show_word(self, word: str, waiting: str) -> None:
        """What is known before the engine answers."""
        self.word.setText(one_line(word, 40))
        self.verdict.setText(waiting)
        self._is_judged = False
        self._yield_to_reason()
        self.confidence.hide()
        self._bar.hide()

    def show_mark(self, mark: Mark | None) -> None:
        self._has_finding = bool(mark and mark.finding)
        self._yield_to_reason()
        self._sample.setVisible(mark is not None)
        self.reason.setVisible(mark is not None)
        if mark:
            look = LOOKS[mark.kind]
            self._sample.setPixmap(look.icon().pixmap(ICON_SIZE, self.devicePixelRatioF()))
            self.reason.setText(f"{look.title}: {mark.finding.reason}" if mark.finding else f"{look.title}.")

    def show_ranking(self, ranking: Ranking) -> None:
        sentence, tone = _VERDICTS[ranking.verdict]
        if ranking.verdict == Verdict.FINE and ranking.confidence < 0.5:
            sentence = "Your word works; others are more usual."
        self.word.setText(one_line(ranking.word, 40))
        self.verdict.setText(sentence)
        self._is_judged = ranking.verdict != Verdict.NOTHING_CLOSE or bool(ranking.suggestions)
        self._yield_to_reason()
        self.confidence.setText(
            f"Confidence {ranking.confidence:.0%}" if ranking.confidence >= 0.01 else "Confidence <1%"
        )
        self._bar.show_share(ranking.confidence, tone, _CONFIDENCE)
        self.confidence.show()
        self._bar.show()

    def _yield_to_reason(self) -> None:
        """A verdict would repeat the reason for a mark, or contradict it. One that explains an empty list stays."""
        self.verdict.setHidden(self._has_finding and self._is_judged)
