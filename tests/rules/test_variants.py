from dataclasses import fields, replace

import pytest

from scorpion.rules.variants import VARIANTS, Variant, by_name

NEW = replace(VARIANTS["wasp"], name="wasp_ii", title="Wasp II", number=200)


@pytest.mark.parametrize("part", [field.name for field in fields(Variant)])
def test_no_part_can_be_left_out(part):
    with pytest.raises(TypeError, match=part):
        Variant(**{field.name: getattr(NEW, field.name) for field in fields(Variant) if field.name != part})


@pytest.mark.parametrize(
    ("change", "need"),
    [
        ({"number": 2}, "a number of its own"),
        ({"name": "wasp", "title": "Wasp"}, "a name and a number of its own"),
        ({"number": 256}, "fits a byte"),
        ({"title": "Wasp 2"}, "a title that reads as its name"),
        ({"column_height": 4, "face_down": (0,) * 13}, "at most 10 columns"),
        ({"column_height": 6}, "a reserve of 1 to 3"),
        ({"face_down": (7, 0, 0, 0, 0, 0, 0)}, "a face-up card"),
        ({"fewest_wins": {"when_stuck": (3, 13)}}, "levels for each reserve rule"),
        ({"skill": NEW.skill._replace(by_reserve={"open": 0})}, "a skill for each reserve rule"),
        ({"skill": NEW.skill._replace(by_level={None: 4})}, "a skill for each level"),
    ],
)
def test_a_variant_with_a_part_that_will_not_do_is_refused(change, need):
    assert by_name(*VARIANTS.values(), NEW)["wasp_ii"] is NEW
    with pytest.raises(ValueError, match=need):
        by_name(*VARIANTS.values(), replace(NEW, **change))
