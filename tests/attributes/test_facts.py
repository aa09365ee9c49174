"""The facts beyond the standard's six, from an analyst's files to the findings."""

import pytest
from hotel import FIXTURES, findings_of, review_of, rows_of, suspects_of, write_exports

import roommap


def sample(name):
    folder = FIXTURES / "facts" / name
    words = (folder / "args.txt").read_text().split()
    files = {flag[2:]: folder / file for flag, file in zip(words[::2], words[1::2], strict=True)}
    return roommap.check(reader="off", **files).to_dict()


def check(folder, **texts):
    return roommap.check(reader="off", **write_exports(folder, pms=None, **texts)).to_dict()


def differences(result):
    return {finding["code"]: finding["differing"] for finding in findings_of(result)}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("wrong-currency", {"801": ["currency"]}),
        ("minimum-stay-lost", {"802": ["minimum_stay"]}),
        ("child-in-adults-only-room", {"5102": ["children"]}),
        ("size-smoking-access", {"1": ["floor_area", "accessible", "smoking"]}),
        ("breakfast-on-room-only", {"381": ["inclusions"]}),
    ],
)
def test_a_reported_fault_is_a_break(name, expected):
    assert differences(sample(name)) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("dorm-bed-sleeps-eight", {"7001": ["occupancy"]}),
        (
            "promised-in-the-name",
            {"51": ["grade"], "52": ["accessible"], "53": ["private_pool"]}
            | {"54": ["club_access"], "55": ["window"]},
        ),
    ],
)
def test_a_reported_fault_that_only_a_name_shows_is_a_suspect(name, expected):
    assert {each["code"]: each["differing"] for each in suspects_of(sample(name))} == expected


def test_a_catalogue_that_prices_otherwise_goes_to_a_person():
    [item] = review_of(sample("pricing-model-differs"))
    assert "rate 802" in item["message"]
    assert "differ in pricing model" in item["message"]


@pytest.mark.parametrize(
    "name",
    ["dorm-bed-sleeps-one", "single-use-rate", "sofa-in-the-name", "large-double-is-a-uk-king"],
)
def test_a_reported_false_alarm_is_in_step(name):
    result = sample(name)
    assert findings_of(result) + suspects_of(result) + review_of(result) == []
    assert rows_of(result).keys() == {"total", "in_step"}


@pytest.mark.parametrize(
    ("kind", "fact", "ours", "theirs"),
    [
        ("Room", "smoking", ("Non-smoking", "Y"), ("Smoking policy", "Non-smoking", "Smoking")),
        ("Room", "accessible", ("ADA", "Y"), ("Wheelchair accessible", "Yes", "No")),
        ("Room", "bathroom", ("En suite", "Y"), ("Bathroom", "Private", "Shared")),
        ("Room", "balcony", ("Balkon", "ja"), ("Balcony", "Terrace", "None")),
        ("Room", "kitchen", ("Cocina", "no"), ("Kitchen", "None", "Kitchenette")),
        ("Room", "bedrooms", ("Bedrooms", "2"), ("Schlafzimmer", "2", "1")),
        ("Room", "window", ("Windowless", "Y"), ("Window", "No", "Yes")),
        ("Room", "private_pool", ("Private pool", "N"), ("Pool", "Shared", "Private")),
        ("Room", "club_access", ("Club lounge", "Y"), ("Lounge access", "Included", "No")),
        ("Room", "dormitory_sex", ("Female only", "Y"), ("Gender", "Female", "Mixed")),
        ("Room", "dormitory_size", ("Dorm size", "6"), ("Beds in dorm", "6", "8")),
        ("Room", "floor_area", ("Sqm", "25"), ("Size (sq ft)", "280", "400")),
        ("Room", "grade", ("Grade", "Standard"), ("Grade", "Classic", "Deluxe")),
        ("Rate", "currency", ("Currency", "EUR"), ("Moneda", "Euro", "GBP")),
        ("Rate", "minimum_stay", ("MinLOS", "1"), ("Minimum stay", "None", "2 nights")),
        ("Rate", "pricing_model", ("Pricing model", "OBP"), ("Priced per", "Person", "Room")),
    ],
)
def test_each_fact_is_compared_by_meaning(tmp_path, kind, fact, ours, theirs):
    (header, value), (their_header, same, other) = ours, theirs
    result = check(
        tmp_path,
        crs=f"{kind} Code,{header}\nAAA,{value}\nBBB,{value}\n",
        mappings=f"Channel,Channel {kind} ID,{kind} Code,{their_header}\n"
        f"Expedia,11,AAA,{same}\nExpedia,12,BBB,{other}\n",
    )
    assert differences(result) == {"12": [fact]}
    assert rows_of(result)["in_step"] == 1


@pytest.mark.parametrize(("sibling", "expected"), [("Y", {"12": ["accessible"]}), ("N", {})])
def test_a_blank_denies_what_the_hotel_states_of_its_other_rooms(tmp_path, sibling, expected):
    result = check(
        tmp_path,
        crs=f"Room Code,Accessible\nAAA,{sibling}\nBBB,\n",
        mappings="Channel,Channel Room ID,Room Code,Accessible\n"
        f"Expedia,11,AAA,{sibling}\nExpedia,12,BBB,Y\n",
    )
    assert differences(result) == expected


def test_a_row_with_a_fact_that_could_not_be_read_is_not_in_step(tmp_path):
    result = check(
        tmp_path,
        crs="Room Code,Max Occ,Smoking\nAAA,2,N\nBBB,2,N\n",
        mappings="Channel,Channel Room ID,Room Code,Max Occ,Smoking\n"
        "Expedia,11,AAA,2,N\nExpedia,12,BBB,2,Zone 4\n",
    )
    assert rows_of(result) == {"total": 2, "in_step": 1, "not_compared": 1}


def test_a_waiver_from_before_smoking_was_compared_still_holds(tmp_path):
    """The id and the digest are those that release 0.1.0 gave for these files."""
    id_, digest = "product_mismatch/PROPERTY/Expedia/room/11/KNG", "vcb407118a7"
    result = check(
        tmp_path,
        crs="Room Code,Name,Beds,Smoking\nKNG,King,1 king,N\nTWN,Twin,2 singles,N\n",
        mappings="Channel,Channel Room ID,Room Code,Beds,Smoking\n"
        "Expedia,11,KNG,2 singles,Y\nExpedia,12,TWN,2 singles,N\n",
        waivers=f"id,reason,expiry,values\n{id_},Agreed,2099-01-01,{digest}\n",
    )
    [finding] = findings_of(result)
    assert (finding["id"], finding["state"]) == (id_, "waived")
    assert finding["differing"] == ["beds", "smoking"]


@pytest.mark.parametrize("is_stated", [False, True], ids=["no digest", "a digest"])
def test_a_waiver_of_the_beds_lapses_when_smoking_differs_too(tmp_path, is_stated):
    id_, digest = "product_mismatch/PROPERTY/Expedia/room/11/KNG", "vcb407118a7"
    states = []
    for month, smoking in enumerate("NNYY"):
        (folder := tmp_path / str(month)).mkdir()
        files = write_exports(
            folder,
            pms=None,
            crs="Room Code,Name,Beds,Smoking\nKNG,King,1 king,N\nTWN,Twin,2 singles,N\n",
            mappings="Channel,Channel Room ID,Room Code,Beds,Smoking\n"
            f"Expedia,11,KNG,2 singles,{smoking}\nExpedia,12,TWN,2 singles,N\n",
            waivers=f"id,reason,expiry,values\n{id_},Agreed,2099-01-01,{digest * is_stated}\n",
        )
        previous = tmp_path / f"{month - 1}/out" if month else None
        result = roommap.check(reader="off", out=folder / "out", previous=previous, **files)
        states += [finding["state"] for finding in findings_of(result.to_dict())]
    assert states == ["waived", "waived", "open", "open"]


DUTCH = {
    "crs": "Kamercode;Omschrijving;Max. personen;Bedden;Uitzicht;Rookvrij;Actief\n"
    "TPK;Tweepersoonskamer;2;1 tweepersoonsbed of 2 eenpersoonsbedden;Zeezicht;ja;ja\n"
    "FAM;Familiekamer;4;1 tweepersoonsbed en 1 stapelbed;Uitzicht op de tuin;ja;ja\n",
    "rates": "Tariefcode;Naam;Maaltijden;Btw;Annuleringsvoorwaarden;Minimum verblijf\n"
    "FLX;Flexibel;Ontbijt inbegrepen;inclusief;Gratis annuleren tot 48 uur voor aankomst;1\n"
    "NRF;Vooruitbetalen;Alleen kamer;inclusief;Niet restitueerbaar;2 nachten\n",
}
PORTUGUESE = {
    "crs": "Código do quarto;Descrição;Lotação;Camas;Vista;Não fumadores;Ativo\n"
    "TPK;Quarto Duplo;2;1 cama de casal ou 2 camas de solteiro;Vista para o mar;sim;sim\n"
    "FAM;Quarto Familiar;4;1 cama de casal e 1 beliche;Jardim;sim;sim\n",
    "rates": "Código da tarifa;Nome;Regime;Impostos;Política de cancelamento;Estadia mínima\n"
    "FLX;Flexível;Pequeno-almoço incluído;incluídos;Cancelamento grátis até 48 horas antes;1\n"
    "NRF;Pré-pago;Só alojamento;incluídos;Não reembolsável;2 noites\n",
}
IN_ENGLISH = """\
Channel,Channel code,Kind,Maps to,Max guests,Beds,View,Smoking,Meals,Tax,Cancellation,Min stay
Expedia,11,room,TPK,2,2 singles,Ocean,N,,,,
Expedia,12,room,FAM,3,1 king,City,Y,,,,
Expedia,21,rate,FLX,,,,,BB,gross,2 days,1
Expedia,22,rate,NRF,,,,,HB,net,24h,1
"""


@pytest.mark.parametrize("master", [DUTCH, PORTUGUESE], ids=["Dutch", "Portuguese"])
def test_a_master_in_another_language_is_read_whole(tmp_path, master):
    files = write_exports(tmp_path, pms=None, mappings=IN_ENGLISH, **master)
    result = roommap.check(crs=[files["crs"], files["rates"]], mappings=files["mappings"]).to_dict()
    assert [(f["code"], f["differing"]) for f in findings_of(result)] == [
        ("12", ["occupancy", "beds", "view", "smoking"]),
        ("22", ["tax"]),
        ("22", ["inclusions", "cancellation", "minimum_stay"]),
    ]
    assert rows_of(result) == {"total": 4, "in_step": 2, "break": 2}
    assert review_of(result) == []


@pytest.mark.parametrize(
    ("title", "ours", "channels_title", "theirs", "fact"),
    [
        ("Outside space", ("No balcony", "Balcony"), "Balcony", ("Yes", "Yes"), "balcony"),
        ("Kookgelegenheid", ("Geen keuken", "Kitchenette"), "Keuken", ("Ja", "Ja"), "kitchen"),
        ("House rule", ("Non-smoking", "Smoking"), "Smoking", ("Y", "Y"), "smoking"),
        ("Balcon", ("Sans", "Avec"), "Balcon", ("Oui", "Oui"), "balcony"),
        ("Varanda", ("Não tem", "Tem"), "Varanda", ("Sim", "Sim"), "balcony"),
        ("Club Benefits", ("N", "Y"), "Lounge", ("Y", "Y"), "club_access"),
        ("Camas na camarata", ("6", "8"), "Dorm size", ("8", "8"), "dormitory_size"),
    ],
)
def test_a_fact_is_read_in_the_houses_own_words(
    tmp_path, title, ours, channels_title, theirs, fact
):
    result = check(
        tmp_path,
        crs=f"Room Code,Name,{title}\nAAA,Heron,{ours[0]}\nBBB,Swift,{ours[1]}\n",
        mappings=f"Channel,Channel Room ID,Room Code,{channels_title}\n"
        f"Expedia,11,AAA,{theirs[0]}\nExpedia,12,BBB,{theirs[1]}\n",
    )
    assert (differences(result), review_of(result)) == ({"11": [fact]}, [])


def test_words_that_need_their_header_are_no_fact_under_another(tmp_path):
    result = check(
        tmp_path,
        crs="Room Code,Minibar,Beds\nAAA,None,1 king\nBBB,Full,1 king\n",
        mappings="Channel,Channel Room ID,Room Code,Kitchen,Beds\n"
        "Expedia,11,AAA,Y,1 king\nExpedia,12,BBB,N,1 king\n",
    )
    assert differences(result) == {}
