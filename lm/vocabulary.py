"""The three words that ARPA reserves, and how a text's own use of them is kept apart."""

RESERVED = ("<unk>", "<s>", "</s>")
UNKNOWN_ID, BEGIN_ID, END_ID = range(3)

# As Moses escapes them.
RESPELLED = {word: word.replace("<", "&lt;").replace(">", "&gt;") for word in RESERVED}
