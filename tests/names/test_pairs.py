"""One channel name against one master name, with no sibling to help."""

import pytest
from named import suspects_of

SAME_ROOMS = """
Townhouse Double | Double Room
Luxo Vista Mar | APTO LUXO FRENTE MAR
Garden Residence King | King Room
Deluxe Double Pod | Double Room
Standard Single Bed | Single Bed in Mixed Dormitory Room
Deluxe King | DOUBLE DELUXE
Standard Twin | Standard Double Room
Superior Queen | Superior Double or Twin Room
Twin Palms Villa | Villa, 1 King Bed (Twin Palms)
Queen Anne Suite | Suite, 1 King Bed
King with Sofa Bed | King Room
King Room | Room, 1 King Bed with Queen Sofa Bed
Sea View King | Oceanfront King
Sea View King | King Room
Standard Double | Standard Double with En Suite Bathroom
Junior Suite | Junior Suite, Guest room, 1 King
Studio King | King Room
Standard Double | Double Room Single Use
Family Room | Family Room (2 Adults)
Standard King | Traditional Room, 1 King
Standard Single | Standard Single Room, 1 Twin Bed
Two Queens | Queen Room with Two Queen Beds
Garden Wing King | King Room with Sea View
Pool Villa | Villa with Private Pool and Garden View
Pool Access King | King Room with Garden View
Deluxe King Sea View | DLX KNG SV
Deluxe King Sea View | Delxue Kign Room - Bed and Breakfast - Non-refundable
Doppelzimmer Bergblick | Double Room with Mountain View
Zweibettzimmer | Doppelzimmer mit getrennten Betten
Doble Dos Camas | Twin Room
Chambre Double Vue Mer | Camera Matrimoniale vista mare
Bilocale | One-Bedroom Apartment
2-Zimmer-Wohnung | Appartement 1 Chambre
Double with extra bed | Triple Room
Two Bedroom Apartment | 2 Bed Apartment
Twin Room | 2 Double Beds
Double Room | Village Double
Double Room | Camera Matrimoniale - Villa Serena
Triple Room | Double + Single
Partial Ocean View | Partical Ocean View Room
Studio | 1-Zimmer-Apartment
Small Room, Single Bed | Single Room, Twin Bed
Bed in 6-Bed Mixed Dorm | Single Bed in Mixed Dormitory Room
"""
OTHER_ROOMS = """
Standard King | Deluxe King
Standard King | Standard King - Disability Access
Garden Villa | Garden Pool Villa
King Room | King Room with Lounge Access
Single Room | Single Room (No Window)
Twin Room | Twin Room, Smoking
Double Room | Double Room with Shared Bathroom
Bed in 6-Bed Dorm | Bed in 6-Bed Female Dorm
Studio 25 sqm | Studio (45 m²)
King High Floor | King Room - Ground Floor
Suite Adults Only | Suite (2 Adults + 2 Children)
King Garden | Twin Room with Sea View
Deluxe King | Deluxe Queen
Standard Queen | Standard Room, 2 Queen Beds
Deluxe King Sea View | Deluxe King City View
Garden King | Seaview King
Sea View King | King Room with Partial Sea View
Deluxe King Garden View | DLX KNG SV
Superior King | Superior Twni Room
Standard Double | JUNIOR SUITE STANDARD
Double Room | Bed in 6-Bed Dormitory
Double Room | One-Bedroom Apartment
One Bedroom Villa | Villa, 2 Bedrooms
Studio | Two-Bedroom Apartment
Single Room | Triple Room
Single Room | Double Room
Doppelzimmer Seeblick | Doppelzimmer mit Meerblick
Einzelzimmer | Zweibettzimmer
Camera Matrimoniale | Camera con due letti singoli
Chambre lits jumeaux | Chambre avec grand lit
Doble Vista Jardín | Double room with Sea View and Balcony
Bilocale | Trilocale
Kings Court Queen | Kings Court Twin Room
Bed in 8 Bed Dorm | Bed in 4 Bed Dorm
Quad Room | Chambre pour une personne
Sea View Double | Double Room - No View
Appartement 1 Chambre | Appartement 2 Chambres
Double with Private Bathroom | Double with Shared Bathroom
"""
SAME_RATES = """
Flexible Room Only | Flexible, Breakfast Not Included
Flexible Room Only | Standard Rate
Non-Refundable Room Only | Prepay and Save (No Breakfast)
Non-Refundable | BAR Non-refundable
Advance Saver | Saver - No Changes, No Refund
Flexible 24h | Flexible
Flexible | Flexible - no prepayment needed
Flexible | Non-smoking, free cancellation
Flexible Half Board | Dine and Stay
Dinner, Bed & Breakfast | HB
Tagespreis ÜF | Flexibel mit Frühstück
Non Ref BB | Tariffa non rimborsabile con colazione
Advance Purchase 21 days | Non-refundable 14 days
Flex 48h | Refundable until 48h, then non-refundable
NRF | Sin derecho a reembolso
BB Non-refundable | Prepaid with breakfast at no extra charge
Flexible RO | No cancellation fee, breakfast available for a fee
Full Board | Pagamento anticipato, tre pasti
Half Board | Demi-pension boissons incluses
"""
OTHER_RATES = """
BAR EUR | BAR USD
Min 3 Nights | Minimum stay 2 nights
Flexible per room | Flexible per person
Flexible | Non-refundable
BAR | Advance Purchase
Flex RO | NRF ROOM ONLY PROMO
Flexible Room Only | Breakfast Included
Flexible with Breakfast | Flexible - Breakfast not included
Bed and Breakfast | Half Board
Full Board | All Inclusive
Tagespreis ohne Frühstück | Standardrate inkl. Frühstück
Tarif flexible | Non annulable, non remboursable
Flexible Solo Alojamiento | City Break with Breakfast
Flex 24h | Free cancellation until 7 days
"""


def pairs(kind, text):
    return [(kind, *line.split(" | ")) for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    ("kind", "one", "other"), pairs("room", SAME_ROOMS) + pairs("rate", SAME_RATES)
)
def test_one_product_in_other_words_is_no_suspect(kind, one, other):
    assert suspects_of({"A": one}, [(other, "A")], kind) == []
    assert suspects_of({"A": other}, [(one, "A")], kind) == []


@pytest.mark.parametrize(
    ("kind", "one", "other"), pairs("room", OTHER_ROOMS) + pairs("rate", OTHER_RATES)
)
def test_names_that_contradict_are_a_suspect(kind, one, other):
    assert suspects_of({"A": one}, [(other, "A")], kind) == [("name", "A", None)]
    assert suspects_of({"A": other}, [(one, "A")], kind) == [("name", "A", None)]
