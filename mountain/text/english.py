"""The few rules of English that no corpus can teach for unseen words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache

_CONSONANT_SOUND = re.compile(
    r"eu|ewe|on(?:e|ce)\b|oneself|ouija|uk[ru]|uni(?!m|n|d[^i])|unanim|u[bfgrstv][aeiou]"
)
_IRREGULAR = {
    **{"child": "children", "person": "people", "man": "men", "woman": "women", "mouse": "mice"},
    **{"foot": "feet", "tooth": "teeth", "goose": "geese", "ox": "oxen", "quiz": "quizzes"},
    **{noun: noun[:-2] + "ves" for noun in ("wife", "knife", "life")},
    **{noun: noun[:-1] + "ves" for noun in ("shelf", "leaf", "loaf", "half", "wolf", "scarf")},
    **{noun: noun + "es" for noun in ("potato", "tomato", "hero", "echo", "lens", "gas")},
    **{noun: noun for noun in ("sheep", "fish", "deer", "aircraft", "news")},
}
# Whatever leads them: "subspecies", "miniseries".
_UNCHANGING = ("species", "series")
# Three letters that make a syllable are said as one ("a RAM module"), but for these.
_SAID_BY_LETTER = frozenset(
    ["FAQ", "HIV", "LED", "MEP", "MIT", "MOT", "RAF", "SAT", "SEC", "SOP", "SOS", "SUV"]
)
_VOWEL_SOUND = re.compile(r"hour|honest|hono|heir|x[^aeiouy]")
_VOWEL_NAMED_LETTERS = "AEFHILMNORSX"
# Eight, eighty, and eleven or eighteen (hundred, thousand, million).
_VOWEL_NUMBER = re.compile(r"8|1[18](?:\d\d|(?:,?\d{3})*)(?!\d)")


PREPOSITIONS = frozenset(
    [
        "of",
        "in",
        "on",
        "at",
        "to",
        "for",
        "from",
        "by",
        "with",
        "as",
        "into",
        "via",
        "near",
        "under",
        "over",
        "after",
        "before",
        "about",
        "during",
        "between",
        "through",
        "within",
        "across",
        "against",
        "since",
        "until",
        "per",
    ]
)
AUXILIARIES = frozenset(
    [
        "is",
        "are",
        "was",
        "were",
        "am",
        "be",
        "been",
        "being",
        "has",
        "have",
        "had",
        "do",
        "does",
        "did",
        "will",
        "would",
        "can",
        "could",
        "shall",
        "should",
        "may",
        "might",
        "must",
    ]
)
NEGATIONS = frozenset(
    [
        "no",
        "not",
        "non",
        "never",
        "nor",
        "neither",
        "without",
        "none",
        "cannot",
        "nobody",
        "nothing",
    ]
)
DETERMINERS = frozenset(
    [
        "a",
        "an",
        "the",
        "this",
        "that",
        "these",
        "those",
        "its",
        "their",
        "his",
        "her",
        "our",
        "your",
        "my",
    ]
)
PRONOUNS = ("it", "he", "she")
# These reply to what was just said, so they open only a turn.
REPLIES = frozenset(("yes", "no", "yeah", "yep", "nope", "sure", "ok", "okay", "alright"))
GENDERED = {
    **dict.fromkeys(("he", "him", "his", "himself", "he's"), "male"),
    **dict.fromkeys(("she", "her", "hers", "herself", "she's"), "female"),
}
FEMININE = {"he": "she", "his": "her", "him": "her", "himself": "herself", "he's": "she's"}
_WITH_THE = re.compile(
    r"Netherlands|Philippines|Bahamas|Maldives|Seychelles|UK|USA|UAE"
    r"|United (States|Kingdom|Arab Emirates)|([A-Z]\w+ )+(Republic|Islands)"
    r"|([A-Z]\w+ )+Republic of .+|(Grand )?Duchy of .+"
)
_BODY = re.compile(
    r"([A-Z][\w.'-]* )+(Force|Navy|Army|Society|Museum|Party|Council|Institute|Association"
    r"|Committee|Academy|Agency|League|Orchestra|Foundation|Commission|Empire|Ocean|Sea|Desert)"
)
# Nobody's name ends so.
_OF_A_THING = re.compile(
    r".* (Airport|Station|Stadium|University|College|School|Hospital|Hotel|Library|Monument|Railway"
    r"|Company|Corporation|Building|Cent(re|er)|Theat(re|er)|Cathedral|Memorial|Festival|[a-z]{4,})"
)
_RELATIVE_DAY = re.compile(
    r"(today|tonight|tomorrow|yesterday)( [a-z]+)?"
    r"|(next|last|this|every) (\w*day|week|weekend|month)"
)
_PERSONAL = re.compile(r"(?i)\b(birth|born|spouse|nationality|citizenship|alma mater|occupation)")
_HONORIFIC = re.compile(r"(Dr|Mr|Mrs|Ms|Mx|Miss|Prof|Rev|Sir|Dame|Nurse)\b")
_ROLE = re.compile(
    r"(?i)\b(\w{4,}(?<!play)(?<!check)ist|\w+cian|doctor|driver|teacher|tutor|coach|player"
    r"|patient|nurse|passenger|customer|person|employee|student|pupil|candidate"
    r"|author|writer|painter|spouse)( name)?$"
)
_GENDER_SLOT = re.compile(r"(?i)(?<![a-z])(sex|gender|pronouns?|m ?/ ?f|f ?/ ?m)(?![a-z])")
_GENDERS = {
    **dict.fromkeys(
        ("male", "m", "man", "boy", "transgender male", "trans man", "he", "he/him"), "male"
    ),
    **dict.fromkeys(
        ("female", "f", "woman", "girl", "transgender female", "trans woman", "she", "she/her"),
        "female",
    ),
}
# The words that follow their subject's number.
PLURALS = {"is": "are", "has": "have", "was": "were", "does": "do", "its": "their"}
PLURALS |= {f"{one}n't": f"{many}n't" for one, many in PLURALS.items() if one != "its"}
SINGULARS = {many: one for one, many in PLURALS.items()}
_COMMON_VERBS = frozenset(
    ["play", "come", "run", "lead", "hold", "built", "won", "made", "went", "took", "found", "born"]
)
PASTS = {"is": "was", "are": "were", "has": "had", "have": "had", "does": "did", "holds": "held"}
PASTS |= {"speaks": "spoke", "owns": "owned"}
# "Starred", "controlled".
_DOUBLED = re.compile(r"(con|re|pre|oc|com|per)?[^aeiou]+[aeiou][bdglmnprt]")
_STRONG = dict(
    re.findall(
        r"(\w+):(\w+)",
        "run:ran lead:led write:wrote teach:taught sing:sang hang:hung stand:stood lie:lay "
        "make:made take:took keep:kept come:came win:won sell:sold build:built speak:spoke "
        "leave:left drive:drove ride:rode draw:drew fight:fought hold:held "
        "sit:sat eat:ate grow:grew fly:flew cost:cost feed:fed lay:laid give:gave breed:bred "
        "wear:wore bear:bore meet:met begin:began rise:rose fall:fell go:went get:got buy:bought "
        "pay:paid tell:told say:said see:saw find:found know:knew lose:lost mean:meant spend:spent "
        "send:sent bring:brought catch:caught swim:swam sleep:slept throw:threw shoot:shot "
        "become:became set:set put:put cut:cut hit:hit read:read spread:spread deal:dealt "
        "seek:sought broadcast:broadcast oversee:oversaw undergo:underwent",
    )
)
_GIVING = re.compile(
    r"(giv|send|offer|pay|ow|charg|cost|award|earn|lend|hand|grant)(e|s|es|ed|en|ing)?"
    r"|gave|paid|sent|lent"
)
_QUALIFIED = re.compile("[ _](?:of|with|for|on|in|at|from|near)[ _]")
# A verb and its particle before a noun: "plug in hybrids".
_PHRASAL = re.compile("[a-z]*[a-rt-z][ _](?:on|in|at|from)[ _](?!(?:the|an?)[ _])")
# Each says which of two things is the greater, or which way a number has gone.
_DIRECTED = re.compile(
    r"(rise|risen|rose|raise|increase|grow|grew|grown|climb|gain|jump|improve|exceed|beat|beaten"
    r"|win|won|fall|fell|fallen|drop|dropped|decrease|decline|reduce|cut|shrink|shrank|save|lose"
    r"|lost|loss|defeat|slip|slipped|dip|dipped|slide|slid|ease|sink|sank|tumble|plunge|slump|surge"
    r"|soar|leap|leapt|lift|lower|widen|narrow|outpace|trail)(s|d|ed|ing)?"
    r"|(ris|rais|increas|improv|dropp|decreas|declin|reduc|slipp|dipp|slid|eas|tumbl|plung|surg)ing"
    r"|up|down|above|below|ahead|behind|more|less|fewer|extra|short"
    r"|(high|low|cheap|dear|larg|small|bigg|long|short|fast|slow|earli|lat|warm|cold|cool)er"
)
# Each has its sense only with the preposition after it: "put in", "turns out".
PHRASAL = frozenset(
    re.findall(
        r"\w+",
        "put puts bring brings brought turn turns turned take takes took taken give gives gave "
        "given make makes get gets got look looks looked",
    )
)
# Adjectives that tell how much, and not of what.
DEGREES = frozenset(("low", "medium", "moderate", "high"))
SCALES = frozenset(("thousand", "million", "billion"))
# None of these is "no": "0 degrees".
MEASURES = frozenset(
    re.findall(
        r"\w+",
        "degrees dollars euros pounds cents bucks seconds minutes hours days weeks months years "
        "inches feet yards miles metres meters kilometres kilometers millimetres centimetres "
        "grams kilograms ounces litres liters watts volts knots stars",
    )
)
# Words that state nothing on their own.
FUNCTION_WORDS = (
    PREPOSITIONS
    | AUXILIARIES
    | DETERMINERS
    | GENDERED.keys()
    | frozenset(
        [
            "and",
            "or",
            "but",
            "while",
            "whereas",
            "which",
            "who",
            "whose",
            "whom",
            "where",
            "when",
            "what",
            "how",
            "i",
            "you",
            "we",
            "it",
            "they",
            "them",
            "me",
            "us",
            "there",
            "also",
            "so",
            "if",
            "than",
            "'s",
            "it's",
            "there's",
            "that's",
            "you're",
            "i'm",
            "i've",
            "we've",
        ]
    )
)


def gender_named(value: str) -> str:
    """The gender whose pronouns a stated value takes; "" for any that takes neither set."""
    return _GENDERS.get(value.casefold(), "")


def is_gender(slot: str) -> bool:
    return bool(_GENDER_SLOT.search(slot))


def masculine(word: str, following: str, before: str) -> str:
    """The form under which a feminine pronoun is learned. "Her" before a noun is "his"."""
    if word == "her" and following == "{}" and is_giving(before):
        return "him"  # "Give her 5 mg".
    if word == "her":
        is_object = following in FUNCTION_WORDS or not (
            following[:1].isalnum() or following == "{}"
        )
        return "him" if is_object else "his"
    return next((male for male, female in FEMININE.items() if female == word), word)


def is_giving(verb: str) -> bool:
    """Whether it may have two objects: "gave Jo a book"."""
    return bool(_GIVING.fullmatch(verb))


def head_of(noun_phrase: str) -> str:
    """Its last word before any preposition: "animals" of "stray animals on the road"."""
    start = found.end() if (found := _PHRASAL.match(noun_phrase)) else 0
    return re.split("[ _]", _QUALIFIED.split(noun_phrase[start:])[0])[-1]


def is_negation(word: str) -> bool:
    return word in NEGATIONS or word.endswith(("n't", "n’t"))


def is_directed(word: str) -> bool:
    return bool(_DIRECTED.fullmatch(word))


def is_english(language: str) -> bool:
    return re.split("[-_]", language)[0].lower() == "en"


def plural(phrase: str) -> str:
    """The plural of a name such as "place of birth" or "award received"."""
    head = re.search(r"\w+(?= (?:of|in|at|on|for|\w+ed|held)\b|$)", phrase)
    if not head:
        return phrase
    noun = head.group()
    if noun.endswith(("x", "ch", "sh", "ss", "us", "z")):
        many = noun + "es"
    else:
        many = noun if noun.endswith("s") else re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"
    # "Barnacle Goose" ends in a common noun, and "Wolf" alone may be a name.
    is_titled = noun.istitle() and head.start() > 0 and noun.lower() in _IRREGULAR
    many = _IRREGULAR[noun.lower()].title() if is_titled else _IRREGULAR.get(noun, many)
    return phrase[: head.start()] + many + phrase[head.end() :]


@lru_cache(maxsize=50_000)
def singular(noun: str) -> str:
    """The word itself if it does not look like a plural."""
    for one, many in _IRREGULAR.items():
        if noun in (one, many):
            return one
    if re.fullmatch("[A-Z]{2,}s", noun):
        return noun[:-1]
    if len(noun) < 4 or noun in FUNCTION_WORDS or not re.search("[^siu]s$", noun):
        return noun
    if noun.endswith(_UNCHANGING):
        return noun
    return re.sub(
        r"(?:(?<=x)|(?<=ch|sh|ss)|(?<=bus))es$|s$", "", re.sub(r"(?<=..)ies$", "ys", noun)
    )


def may_be_plural(noun: str) -> bool:
    """Also of "sheep" and "species", which have one form."""
    return singular(noun) != noun or _IRREGULAR.get(noun) == noun or noun.endswith(_UNCHANGING)


def past(verb: str) -> str:
    """Of a verb in the present; any other word comes back as it is."""
    if verb in PASTS or not verb.endswith("s") or verb in FUNCTION_WORDS:
        return PASTS.get(verb, verb)
    stem = verb[:-1] if verb.endswith("ves") else singular(verb)
    doubled = stem + stem[-1] * bool(_DOUBLED.fullmatch(stem))
    return _STRONG.get(stem) or re.sub(r"(?<=[^aeiou])y$", "i", doubled.removesuffix("e")) + "ed"


def is_noun_like(word: str) -> bool:
    """A guess, for a word after a name: "the Apollo 8 crew", but "Apollo 8 landed"."""
    is_verb = word.endswith(("ed", "ing", "ly")) or singular(word) != word or word in _COMMON_VERBS
    return word.isalpha() and word not in FUNCTION_WORDS and not is_verb


def asks(words: Sequence[str]) -> bool:
    """Whether a sentence starts as only a question does."""
    first, second, *_ = (*words, "", "")
    is_inverted = first in AUXILIARIES and second in ("i", "you", "we", "there", "that", "it")
    is_open = first in ("how", "what") and second == "about"
    return is_open or is_inverted and first not in ("should", "had", "were", "do", "have", "be")


def ordinal_ending(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return "th"
    return {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def article_for(following: str) -> str:
    """The indefinite article before the text `following`."""
    found = re.search(r"[^\W_][\w,]*", unicodedata.normalize("NFKD", following[:40]))
    if not found:
        return "a"
    word = found.group().rstrip(",")
    if word[0].isdigit():
        vowel = bool(_VOWEL_NUMBER.match(word))
    elif _is_spelled_out(word):
        vowel = word[0].upper() in _VOWEL_NAMED_LETTERS
    else:
        word = word.lower()
        vowel = bool(_VOWEL_SOUND.match(word)) or (
            word[0] in "aeiou" and not _CONSONANT_SOUND.match(word)
        )
    return "an" if vowel else "a"


def _is_spelled_out(word: str) -> bool:
    letters = re.split(r"[\d,_]", word)[0]
    if len(letters) == 1:
        return True
    if re.fullmatch("[^AEIOU][AEIOU][^AEIOUY]", letters) and letters.isupper():
        return letters in _SAID_BY_LETTER
    return letters.isupper() and (len(letters) <= 3 or not re.search("[AEIOU]", letters[1:]))


def is_place_with_article(name: str) -> bool:
    """The examples seldom show it of the very place."""
    return bool(_WITH_THE.fullmatch(name))


def is_body(name: str) -> bool:
    """Of people or of water, whose names take "the": "the Royal Air Force"."""
    return bool(_BODY.fullmatch(name))


def names_a_thing(name: str) -> bool:
    return is_body(name) or bool(_OF_A_THING.fullmatch(name))


def is_relative_day(words: str) -> bool:
    """Such a day takes no "on"."""
    return bool(_RELATIVE_DAY.fullmatch(words))


def has_honorific(name: str) -> bool:
    return bool(_HONORIFIC.match(name))


def are_people(label: str, names: Collection[str]) -> bool:
    """Whether a slot's name or its values show that it holds people."""
    has_titles = 2 * sum(map(has_honorific, names)) > len(names)
    return has_titles or bool(_ROLE.search(label))


def is_personal(label: str) -> bool:
    """Whether only people have a property of this name."""
    return bool(_PERSONAL.search(label))
