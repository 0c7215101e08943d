import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.errors import Refusal
from app.files import read_bytes, safe_stem, unused_path, write_text


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Łucja", "Łucja"),
        ('<b>A & B</b>: "Co"?', "_b_A & B__b__ _Co__"),
        ("con", "_con"),
        ("LPT1.old", "_LPT1.old"),
        ("Conan", "Conan"),
        ("The end. ", "The end"),
        ("..", "Untitled"),
    ],
)
def test_a_name_becomes_one_that_windows_allows(name, stem):
    assert safe_stem(name) == stem


@given(st.text(st.characters(codec="utf-8"), max_size=200) | st.just("🎲" * 200))
def test_any_name_can_be_written_as_a_file(tmp_path_factory, name):
    folder = tmp_path_factory.mktemp("names")
    write_text(path := unused_path(folder, safe_stem(name), ".tableside"), "whole")
    assert [file.read_text() for file in folder.iterdir()] == ["whole"]
    assert unused_path(folder, safe_stem(name), ".tableside") != path


def test_a_file_over_the_limit_is_refused_by_name(tmp_path):
    (big := tmp_path / "big.csv").write_bytes(bytes(2**20 + 1))
    with pytest.raises(Refusal, match=r"big\.csv is over the limit of 1 MiB"):
        read_bytes(big, 2**20)
