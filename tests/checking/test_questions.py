import openpyxl
from hotel import MAPPINGS, answer, check_exports, edit, problems_of, review_of

UNKNOWN = edit(edit(MAPPINGS, "GDS,K", "24H", "General"), "GDS,T", "net", "Tarif B")


def test_an_unknown_value_is_a_question_with_choices_where_the_list_is_closed(tmp_path):
    result = check_exports(tmp_path, mappings=UNKNOWN, out=tmp_path / "1")
    assert {item["question"]: tuple(item["choices"]) for item in review_of(result)} == {
        "synonyms.cancellation.general": (),
        "synonyms.tax.tarif b": ("inclusive", "exclusive"),
    }
    book = openpyxl.load_workbook(tmp_path / "1/breaks.xlsx")
    rules = book["Problems"].data_validations.dataValidation
    [drop_down] = (rule for rule in rules if rule.type == "list")
    sheet, cells = drop_down.formula1.split("!")
    assert [cell.value for cell in book[sheet][cells][0]] == [
        *("inclusive", "exclusive", "not a problem")
    ]


def test_answers_carry_on_from_month_to_month(tmp_path):
    def month(number):
        previous = tmp_path / str(number - 1) if number > 1 else None
        out = tmp_path / str(number)
        return check_exports(tmp_path, mappings=UNKNOWN, previous=previous, out=out)

    assert month(1)["answers"] == {}
    answer(tmp_path / "1/breaks.xlsx", "Tarif B", "exclusive")
    assert month(2)["answers"] == {"synonyms.tax.tarif b": "exclusive"}
    answer(tmp_path / "2/breaks.xlsx", "General", "24h")
    third = month(3)
    assert (third["status"], review_of(third)) == ("success", [])
    assert {each["decision"] for each in problems_of(third, "decided")} == {"exclusive", "24h"}
    answer(tmp_path / "3/breaks.xlsx", "Tarif B", None)
    fourth = month(4)
    assert fourth["answers"] == {"synonyms.cancellation.general": "24h"}
    assert [(p["question"], p["history"]) for p in problems_of(fourth)] == [
        ("synonyms.tax.tarif b", "reopened")
    ]
