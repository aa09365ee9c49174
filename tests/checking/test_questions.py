import openpyxl
from hotel import MAPPINGS, answer, check_exports, edit, review_of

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
        return check_exports(tmp_path, mappings=UNKNOWN, previous=previous, out=out)["answers"]

    assert month(1) == {}
    answer(tmp_path / "1/breaks.xlsx", "Tarif B", "exclusive")
    assert month(2) == {"synonyms.tax.tarif b": "exclusive"}
    answer(tmp_path / "2/breaks.xlsx", "General", "24h")
    assert month(3) == {"synonyms.tax.tarif b": "exclusive", "synonyms.cancellation.general": "24h"}
