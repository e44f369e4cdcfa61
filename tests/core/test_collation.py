from itertools import product

import pytest

from starkeeper.core.collation import sort_key, sorted_items


@pytest.mark.parametrize(
    "names",
    [
        ["Éloi", "Tarn 2", "Tarn 10", "Zenith"],
        ["ash", "Birch", "cedar"],
        ["Lodestar", "Łódź", "Luna", "Oberon", "Ørsted", "Oz"],
        ["Eve", "Ève", "Ever"],
        ["Deck 0", "Deck 007", "Deck 8", "Deck 100", "Deck A", "Deckhand"],
        ["9 Ceti", "61 Cygni", "Altair", "Ωmega", "Вега"],
    ],
)
def test_names_sort_as_in_a_printed_index(names):
    backwards = names[::-1]
    assert sorted(backwards, key=sort_key) == names


def test_a_mapping_sorts_by_its_names():
    assert sorted_items({"Zero-G": 1, "archery": 2}) == [("archery", 2), ("Zero-G", 1)]


def test_plain_words_go_in_the_same_order_without_the_table():
    names = ["".join(letters) for length in range(4) for letters in product("aAbZ ", repeat=length)]
    assert [name for name, _ in sorted_items(dict.fromkeys(names))] == sorted(names, key=sort_key)
