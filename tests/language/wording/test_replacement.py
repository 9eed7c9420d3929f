import random
import re

import pytest

from lexassist.language.parsing.phrases import gap_at
from lexassist.language.wording.replacement import replacement, respelling
from lexassist.language.words.dialect import Dialect
from lexassist.text.edits import apply_edits
from lexassist.text.spans import Span
from lexassist.training.data.corpus import shared_tagger

INFLECTION = [
    ("The train [departed] at six.", "leave", "The train left at six."),
    ("We have [selected] a leader.", "choose", "We have chosen a leader."),
    ("He [set] the cup on the shelf.", "place", "He placed the cup on the shelf."),
    ("The letter was [composed] in haste.", "write", "The letter was written in haste."),
    ("Our [kids] are hungry.", "child", "Our children are hungry."),
    ("Two [individuals] came.", "person", "Two people came."),
    ("Their [opinions] differ.", "point of view", "Their points of view differ."),
    ("They [seemed] tired.", "be", "They were tired."),
    ("I [feel] tired.", "be", "I am tired."),
    ("The new hall is [wider].", "broad", "The new hall is broader."),
    ("The new hall is [wider].", "spacious", "The new hall is more spacious."),
    ("It is a more [spacious] room.", "big", "It is a bigger room."),
    ("She took the most [expensive] one.", "good", "She took the best one."),
    ("He is a [tired] man.", "exhaust", "He is an exhausted man."),
]
ARTICLES_AND_CASE = [
    ("That was a [big] risk.", "enormous", "That was an enormous risk."),
    ("She is a [truthful] judge.", "honest", "She is an honest judge."),
    ("It is an [odd] habit.", "unique", "It is a unique habit."),
    ('It was a "[big]" risk.', "enormous", 'It was an "enormous" risk.'),
    ("An [odd] habit grew.", "strange", "A strange habit grew."),
    ("[Large] windows.", "big", "Big windows."),
    ("A [LARGE] HALL", "enormous", "AN ENORMOUS HALL"),
    ("How to [Abandon] Your Plans", "give up", "How to Give Up Your Plans"),
    ("The [American] people voted.", "national", "The national people voted."),
    ("She speaks with a [foreign] accent.", "italian", "She speaks with an Italian accent."),
    ("We bought a new [TV] today.", "television", "We bought a new television today."),
    ("We read the [firm]'s report.", "company", "We read the company's report."),
    ("The [kids]' toys broke.", "child", "The children's toys broke."),
    ("The [children]'s toys broke.", "kid", "The kids' toys broke."),
]
NUMBER = [
    ("He gave me a useful [hint].", "advice", "He gave me useful advice."),
    ("A [hint] is enough.", "advice", "Advice is enough."),
    ("They need [advice].", "suggestion", "They need suggestions."),
    ("We gathered [facts].", "information", "We gathered information."),
    ("These [facts] are true.", "information", None),
    ("We cut the [number] of steps.", "amount", None),
    ("It is a 'data [descriptor]' article.", "form", "It is a 'data form' article."),
    ("A [person] is waiting.", "people", None),
    ("We met a [few] times.", "several", "We met several times."),
    ("We met a [few] times.", "couple", "We met a couple of times."),
]
VERB_PATTERNS = [
    ("They [gave] up the search.", "abandon", "They abandoned the search."),
    ("They [gave] it up.", "abandon", "They abandoned it."),
    ("They [gave] it up.", "hand over", "They handed it over."),
    ("They [abandoned] it.", "give up", "They gave it up."),
    ("They [abandoned] it.", "look after", "They looked after it."),
    ("She [looks] after the shop.", "manage", "She manages the shop."),
    ("The book [consists] of ten essays.", "comprise", "The book comprises ten essays."),
    ("The book [consists] of ten essays.", "be made of", "The book is made of ten essays."),
    ("The books [comprise] ten essays.", "consist", "The books consist of ten essays."),
    ("It [depends] on luck.", "rely", "It relies on luck."),
    ("It [depends] on luck.", "rely on", "It relies on luck."),
    ("She [looked] at the map.", "examine", "She examined the map."),
    ("They [provided] us with food.", "give", "They gave us food."),
    ("They [gave] us food.", "provide", "They provided us with food."),
    ("We will [return] to the city.", "come back", "We will come back to the city."),
    ("The pool [grew] deeper.", "become", "The pool became deeper."),
    ("They [allow] open licences.", "let", None),
    ("It [continues] to improve.", "remain", None),
    ("I [look] forward to seeing you.", "expect", "I expect to see you."),
    ("This [makes] it very useful.", "create", None),
    ("It [made] him leave.", "cause", "It caused him to leave."),
    ("The meal [was] over.", "have", None),
    ("The meal [was] cold.", "remain", "The meal remained cold."),
    ("He [said] that it works.", "tell", None),
    ("The train [departed] at six.", "abandon", None),
    ("She [wants] to swim.", "enjoy", "She enjoys swimming."),
    ("We [managed] to win.", "succeed", "We succeeded in winning."),
    ("They [let] her go.", "allow", "They allowed her to go."),
    ("They [allowed] her to go.", "let", "They let her go."),
    ("He is [able] to help.", "capable", "He is capable of helping."),
    ("He is [capable] of helping.", "able", "He is able to help."),
    ("He [did]n't come.", "make", None),
]
CLASSES_AND_PHRASES = [
    ("Of [course] I will.", "certainly", "Certainly I will."),
    ("We left in [spite] of the rain.", "despite", "We left despite the rain."),
    ("We left in [spite] of the rain.", "malice", None),
    ("The [frightened] child hid.", "afraid", None),
    ("We sell fruit [such] as plums.", "like", "We sell fruit like plums."),
    ("We sell fruit [such] as plums.", "similar", None),
    ("We need a [more] powerful tool.", "further", None),
    ("She seems a [little] tired.", "slightly", "She seems slightly tired."),
    ("We waited long [enough].", "sufficiently", "We waited sufficiently long."),
    ("We took too [few] steps.", "several", None),
    ("[Most] shops are shut.", "great", None),
    ("We need [more] staff.", "additional", "We need additional staff."),
    ("Angry [people] shout.", "person", None),
    ("She is a [truthful] judge.", "liar", None),
    ("She ran [quickly].", "rapid", None),
    ("They made a [bid].", "propose", None),
]
COMPLEMENTS = [
    ("Ask a lawyer before [doing] so.", "make", None),
    ("They [did] the work.", "do not", None),
    ("It cost more than it should [have].", "possess", None),
    ("The task was [considered] hard.", "think about", None),
    ("The task was [considered] hard.", "regard", "The task was regarded as hard."),
    ("We [consider] the plan foolish.", "view", "We view the plan as foolish."),
    ("We could only [wonder] at his nerve.", "question", None),
    ("We could only [wonder] at his nerve.", "marvel", "We could only marvel at his nerve."),
    ("That [is], nobody came.", "take place", None),
    ("The tools [are] already in use.", "occur", None),
    ("The tools [are] in use.", "remain", "The tools remain in use."),
    ("The games [were] over.", "occur", None),
    ("Maps might [help] to solve this.", "assist", "Maps might assist in solving this."),
    ("The shop [is] on the corner.", "stand", "The shop stands on the corner."),
    ("The book [consists] of ten essays.", "be made up", "The book is made up of ten essays."),
    ("The book [consists] of ten essays.", "be", None),
    ("Parents [worry] about money.", "be concerned", "Parents are concerned about money."),
    ("We [deal] with old buildings.", "work", "We work with old buildings."),
    ("We [hope] it will rain.", "wish", None),
    ("The sign must [appear] clearly.", "seem", None),
    ("Readers are [directed] to the index.", "manage", None),
    ("The dog [shivered].", "shake", "The dog shook."),
    ("They [expect] to win.", "anticipate", "They anticipate winning."),
    ("It is [going] to rain.", "about", "It is about to rain."),
    ("She was [convinced] that he lied.", "sure", "She was sure that he lied."),
    ('"Who is there?" [asked] the guard.', "inquire", '"Who is there?" inquired the guard.'),
    ("It is [worth] saying that we tried.", "important", "It is important to say that we tried."),
    ("The castle is [worth] a visit.", "worthy", "The castle is worthy of a visit."),
    ("The castle is [worth] a visit.", "valuable", None),
]
MODIFIERS = [
    ("It takes a [single] step.", "one", "It takes one step."),
    ("She took a [different] road.", "various", None),
    ("We need [more] chairs.", "great", None),
    ("He was much [pleased] with it.", "happy", None),
    ("We keep the entirely [raw] data.", "source", None),
    ("We sell [automotive] parts.", "car", "We sell car parts."),
    ("It was [so] fine a day.", "such", None),
    ("It was [so] dark that we fell.", "very", None),
    ("It was [so] dark.", "very", "It was very dark."),
    ("This is [much] better.", "very", None),
    ("It is [also] cheap.", "too", None),
    ("The sets are [internally] consistent.", "within", None),
    ("I have [never] seen it.", "not", "I have not seen it."),
    ("I [never] saw it.", "not", None),
    ("He smiled, [then] left.", "and", "He smiled, and left."),
    ("Nobody was [there].", "present", "Nobody was present."),
    ("[However], we stayed.", "but", "But we stayed."),
    ("We stayed, [however], for lunch.", "but", None),
]
NOUNS_AND_PRONOUNS = [
    ("We read the [facts].", "informations", "We read the information."),
    ("We read the [sales] report.", "marketing", "We read the marketing report."),
    ("They share two fields of [research].", "study", "They share two fields of study."),
    ("He ignores the faults of [others].", "another", None),
    ("They hate each [other].", "alternative", None),
    ("They hate each [other].", "one another", "They hate one another."),
    ("The house is still [yours].", "charge", None),
    ("[Nothing] in the law forbids it.", "object", None),
    ("It has [nothing] to do with us.", "zero", "It has zero to do with us."),
    ("We read [dozens] of books.", "many", "We read many books."),
    ("We read a [lot] of them.", "many", "We read many of them."),
    ("We read a [couple] of books.", "few", "We read a few books."),
    ("We met Anna [van] Dijk.", "truck", None),
]
ROWS = INFLECTION + ARTICLES_AND_CASE + NUMBER + VERB_PATTERNS + CLASSES_AND_PHRASES
ROWS += COMPLEMENTS + MODIFIERS + NOUNS_AND_PRONOUNS


@pytest.mark.parametrize(("marked", "lemma", "expected"), ROWS)
def test_a_replacement_reads_correctly_or_is_refused(rewritten, marked, lemma, expected):
    assert rewritten(marked, lemma) == expected


@pytest.mark.parametrize(
    ("marked", "lemma", "dialect", "expected"),
    [
        ("I like the [shade].", "color", Dialect.UK, "I like the colour."),
        ("I like the [shade].", "colour", Dialect.US, "I like the color."),
        ("We [journeyed] for days.", "travel", Dialect.UK, "We travelled for days."),
        ("We have [obtained] a permit.", "get", Dialect.UK, "We have got a permit."),
        ("We [examined] the lock.", "check", Dialect.UK, "We checked the lock."),
    ],
)
def test_the_dialect_is_kept(rewritten, marked, lemma, dialect, expected):
    assert rewritten(marked, lemma, dialect) == expected


def test_a_respelling_is_not_inflected_but_keeps_case_and_article(gap_in):
    gap = gap_in("We saw a [Nelephant] there.")
    assert respelling(gap, "elephant").edit.text == "an Elephant"


def test_parts_leave_the_text_between_them_alone(gap_in):
    result = replacement(gap_in('It was a "[big]" risk.'), "enormous", None)
    assert [part.text for part in result.parts] == ["an", "enormous"]


def test_any_candidate_in_any_gap_gives_edits_that_agree():
    lemmas = [lemma for _, lemma, _ in ROWS] + ["", "a", "of", "up", "x-ray", "be", "3d", "é", "rely on it"]
    chance = random.Random(0)
    for sentences in shared_tagger().tag(re.sub(r"[][]", "", marked) for marked, _, _ in ROWS):
        sentence = sentences[0]
        for gap in filter(None, (gap_at(sentence, Span(token.start, token.end)) for token in sentence.tokens)):
            assert replacement(gap, gap.lemma, None).edit.text == gap.word
            for result in filter(None, (replacement(gap, lemma, None) for lemma in chance.sample(lemmas, 25))):
                changed = apply_edits(sentence.text, [result.edit])
                assert changed == apply_edits(sentence.text, result.parts)
                assert result.edit.span.contains(gap.span)
                assert "  " not in changed
