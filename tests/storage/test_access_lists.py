"""The rules for Windows' access lists, which need no Windows."""

import pytest

from lexassist.storage.access_lists import common_list, is_inherited, private_list

ANN, BO, CY = (f"S-1-5-21-1-2-3-{number}" for number in (1001, 1002, 1003))
FROM_FOLDER = f"D:AI(A;ID;FA;;;SY)(A;ID;FA;;;BA)(A;ID;FA;;;{ANN})"


@pytest.mark.parametrize("listed", [FROM_FOLDER, f"D:(A;OICIID;FR;;;{BO})", "D:NO_ACCESS_CONTROL"])
def test_a_list_that_nobody_chose(listed):
    assert is_inherited(listed)


@pytest.mark.parametrize("listed", [private_list(ANN), "D:P", f"D:AI(D;;FR;;;{BO})(A;ID;FA;;;WD)"])
def test_a_list_that_somebody_chose(listed):
    assert not is_inherited(listed)


def test_a_copy_of_a_file_that_the_user_can_only_read_is_theirs_to_change():
    listed = common_list(ANN, f"D:P(A;;FR;;;{ANN})(A;;0x1301bf;;;{BO})")
    assert listed == f"{private_list(ANN)}(A;;0x1301bf;;;{BO})"


def test_an_overwritten_file_gains_no_reader():
    source, target = f"D:P(A;;FR;;;{BO})(A;;FR;;;{CY})", f"D:AI(A;ID;FR;;;{CY})(A;ID;FR;;;WD)"
    assert common_list(ANN, source, target) == f"{private_list(ANN)}(A;;FR;;;{CY})"


@pytest.mark.parametrize("entry", [f"(D;;FR;;;{BO})", '(XD;;FR;;;WD;(@User.Title=="Guest"))'])
def test_nobody_who_was_denied_gets_in(entry):
    assert common_list(ANN, f"D:P{entry}(A;;FR;;;WD)") == private_list(ANN)
