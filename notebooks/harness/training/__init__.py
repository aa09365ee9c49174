"""Train and measure the built-in notes reader. `roommap check` imports nothing from here."""

BASE_MODEL = "cross-encoder/nli-deberta-v3-xsmall"
BASE_REVISION = "a150876415327c80daeff35ca6f68f5ed8cf5c24"
