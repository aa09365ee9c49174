"""Two small written hotels, and a scripted model that answers from any hotels' own labels."""

import json
import re
from pathlib import Path

from harness.field import read_lines

HOTELS = read_lines(Path(__file__).parent / "fixtures" / "written-hotels.jsonl")


def copies(count):
    """Of the first hotel, which has a wrong name and a repoint."""
    return [HOTELS[0] | {"id": f"C{number}"} for number in range(count)]


def one_line(text):
    return " ".join(text.split())


def perfect_model(hotels):
    labels = {one_line(note["text"]): note for hotel in hotels for note in hotel["notes"]}
    wrong = {
        (product["code"], one_line(product["name"]), one_line(each["name"]))
        for hotel in hotels
        for each in hotel["wrong_names"]
        for product in hotel["rooms"] + hotel["rates"]
        if product["code"] == each["code"]
    }

    def answer(request):
        if notes := re.findall(r"^Note (\d+): (.*)", request.message, re.MULTILINE):
            return json.dumps({"notes": [label(*note) for note in notes]})
        masters = dict(re.findall(r"^(?:Room|Rate) (.+?) \| (.+?) \|", request.message, re.M))
        names = [
            judged(number, name, (code, masters[code], name) in wrong)
            for number, code, name in names_in(request)
        ]
        return json.dumps({"names": names})

    def label(number, text):
        return {"note": int(number)} | {k: labels[text][k] for k in ("event", "code", "channels")}

    return answer


def poor_model(request):
    """It sees nothing in any note, and a difference in every name."""
    notes = re.findall(r"^Note (\d+)", request.message, re.MULTILINE)
    return json.dumps(
        {
            "notes": [{"note": int(number), "event": "none"} for number in notes],
            "names": [judged(number, name, True) for number, _, name in names_in(request)],
        }
    )


def names_in(request):
    return re.findall(r"^Name (\d+), mapped to \w+ (.+?): (.*)", request.message, re.MULTILINE)


def judged(number, name, differs):
    return {"name": int(number), "verdict": "different" if differs else "same", "words": name}
