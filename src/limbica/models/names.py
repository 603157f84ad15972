"""The two models that Limbica was fitted to, by their names on the hub."""

ENGLISH = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL = "ibm-granite/granite-embedding-107m-multilingual"
HUB_NAMES = {"english": ENGLISH, "multilingual": MULTILINGUAL}
