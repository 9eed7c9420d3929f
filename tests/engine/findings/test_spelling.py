def test_a_slip_after_a_hyphen_is_marked_although_the_detector_passes_it(full_assistant):
    findings = full_assistant.check("Assessing the performance of an algorithm is a non-trival problem.", top=1)
    assert [(finding.word, finding.suggestions[0].text) for finding in findings] == [("trival", "trivial")]
