import pytest

from course_utils.common.notes import notes_to
from course_utils.common.text import decode

NAMES = ["Zoë Müller", "Núñez", "naïve", "£20k–£40k", "€50", "O’Brien", "Søren Ågård"]
CERTAIN = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
GUESSED = ["cp1252", "utf-16-le", "utf-16-be", "utf-32-le"]


@pytest.mark.parametrize("encoding", CERTAIN + GUESSED)
@pytest.mark.parametrize("rows_above", [0, 50_000])
def test_text_comes_back_and_only_a_guess_is_noted(encoding, rows_above):
    for name in NAMES:
        text, notes = "id,name\n" + "1,Ann\n" * rows_above + f"2,{name}\n", []
        with notes_to(notes.append):
            assert decode(text.encode(encoding), "list.csv") == text
        assert [encoding in each for each in notes] == [True] * (encoding in GUESSED)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("place", range(2**16 - 2, 2**16 + 1))
def test_an_accent_may_straddle_two_blocks(encoding, place):
    text = "a" * place + "é\n"
    with notes_to(len):
        assert decode(text.encode(encoding), "list.csv") == text


def test_control_codes_do_not_make_text_unreadable():
    assert decode(b"a\x01\n" * 9, "list.csv") == "a\x01\n" * 9
