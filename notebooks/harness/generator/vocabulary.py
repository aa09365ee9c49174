"""The invented words that packets are made of. Any change here changes the core corpus."""

ROOM_TIERS = {
    "CL": "Classic",
    "DX": "Deluxe",
    "SP": "Superior",
    "PR": "Premier",
    "EX": "Executive",
    "LF": "Loft",
}
ROOM_LAYOUTS = {
    "KG": ("King", "occ 2", "1 king"),
    "QN": ("Queen", "occ 2", "1 queen"),
    "TW": ("Twin", "occ 2", "2 twins"),
    "SG": ("Single", "occ 1", "1 twin"),
    "TR": ("Triple", "occ 3", "3 twins"),
    "FM": ("Family", "occ 4", "2 queens"),
}
RATE_TERMS = {
    "FL": ("Flexible", "cancel 24h"),
    "CO": ("Corporate", "cancel 48h"),
    "MB": ("Member", "cancel 24h"),
    "SV": ("Saver", "cancel 72h"),
    "AP": ("Advance", "cancel non-ref"),
}
RATE_PACKAGES = {
    "RO": ("Room Only", "room only"),
    "BB": ("Breakfast", "breakfast for 2"),
    "PK": ("Parking", "parking"),
    "PB": ("Park and Eat", "breakfast for 2 + parking"),
    "HB": ("Half Board", "half board"),
}
VALUES = {
    "occupancy": ("occ 1", "occ 2", "occ 3", "occ 4"),
    "beds": tuple(beds for _, _, beds in ROOM_LAYOUTS.values()),
    "view": ("garden", "city", "courtyard", "sea", "pool", "mountain"),
    "inclusions": tuple(inclusions for _, inclusions in RATE_PACKAGES.values()),
    "tax": ("tax inclusive", "tax exclusive"),
    "cancellation": ("cancel 24h", "cancel 48h", "cancel 72h", "cancel non-ref"),
}

CHANNEL_PREFIXES = {
    "OTA-A": "OAA",
    "OTA-B": "OAB",
    "GDS-C": "GDC",
    "WEB-D": "WBD",
    "WHL-E": "WHE",
    "META-F": "MTF",
    "TMC-G": "TMG",
}

PLACES = ("Alder", "Bramble", "Cobalt", "Dunlin", "Ember", "Fennel", "Heron", "Juniper", "Marram")
BUILDINGS = ("Court", "Quay", "House", "Lodge", "Gate", "Terrace", "Point", "Yard")
REGIONS = ("Coast North", "Coast South", "Uplands", "Lakes", "Capital", "Western Plain")
CRS_PRODUCTS = ("Lodestar", "Meridian Desk")
PMS_PRODUCTS = ("Latchkey", "Innledger", "Foyerbook")

CASE_NOTES = (
    "Routine quarterly review of the mapping set.",
    "Opened ahead of the winter rate load.",
    "The property asked for a check before its peak weeks.",
    "Picked at random for the regional sample.",
    "Follow-up to a change of front office manager.",
    "Extract taken after the monthly maintenance window.",
)
