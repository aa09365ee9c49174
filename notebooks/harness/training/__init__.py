"""Train and measure the built-in notes reader."""

BASE_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
BASE_REVISION = "b5113eb38ab63efdd7f280f8c144ea8b13f978ce"
