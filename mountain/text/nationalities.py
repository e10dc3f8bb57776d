"""The English adjective for each country."""

from __future__ import annotations

# Each ending, and the countries that take it. Letters after a bar give way to the ending.
_REGULAR = {
    "n": "Albania, Algeria, Andorra, Angola, Armenia, Australia, Austria, Bolivia, Bulgaria, "
    "Cambodia, Colombia, Costa Rica, Croatia, Cuba, Eritrea, Estonia, Ethiopia, Gambia, Georgia, "
    "Guatemala, Guinea, India, Indonesia, Jamaica, Kenya, Latvia, Liberia, Libya, Lithuania, "
    "Malaysia, Mauritania, Moldova, Mongolia, Namibia, Nicaragua, Nigeria, North Korea, "
    "North Macedonia, Papua New Guinea, Prussia, Romania, Russia, Rwanda, Samoa, Saudi Arabia, "
    "Serbia, Slovenia, South Africa, South Korea, Sri Lanka, Syria, Tanzania, Tonga, Tunisia, "
    "Uganda, Venezuela, Zambia",
    "an": "Belize, Burundi, Chile, Djibouti, Fiji, Haiti, Hondur|as, Malawi, Mali, Mauriti|us, "
    "Mexic|o, Morocc|o, Paraguay, Puerto Ric|o, Singapore, Uruguay, Zimbabwe",
    "ian": "Baham|as, Barbad|os, Belarus, Belg|ium, Brazil, Cameroon, Canad|a, Chad, Ecuador, "
    "Egypt, Ghana, Hungar|y, Iran, Ital|y, Jordan, Palestin|e, Ukrain|e",
    "ese": "Benin, Bhutan, Chin|a, Gabon, Guyan|a, Japan, Leban|on, Malt|a, Nepal, "
    "Senegal, Sudan, Surinam|e, Taiwan, Vietnam",
    "i": "Azerbaijan, Bahrain, Bangladesh, Iraq, Israel, Kuwait, Oman, Pakistan, Qatar, Yemen",
    "": "Afghan|istan, Czech| Republic, Czech|ia, Czechoslovak|ia, Dominican| Republic, "
    "East German|y, German|y, Kazakh|stan, Kyrgyz|stan, Slovak|ia, Somali|a, Soviet| Union, "
    "Tajik|istan, Thai|land, Turkmen|istan, Uzbek|istan, West German|y, Yugoslav|ia",
}
_IRREGULAR = (
    "Argentina Argentine, Bosnia and Herzegovina Bosnian, Cyprus Cypriot, Denmark Danish, "
    "El Salvador Salvadoran, England English, Finland Finnish, France French, Greece Greek, "
    "Iceland Icelandic, Ireland Irish, Ivory Coast Ivorian, Kosovo Kosovar, Laos Laotian, "
    "Luxembourg Luxembourgish, Madagascar Malagasy, Monaco Monégasque, Montenegro Montenegrin, "
    "Mozambique Mozambican, Myanmar Burmese, Netherlands Dutch, Norway Norwegian, "
    "Panama Panamanian, People's Republic of China Chinese, Peru Peruvian, Philippines Filipino, "
    "Poland Polish, Portugal Portuguese, Republic of Ireland Irish, Scotland Scottish, "
    "Spain Spanish, Sweden Swedish, Switzerland Swiss, Togo Togolese, Turkey Turkish, "
    "Trinidad and Tobago Trinidadian, United Arab Emirates Emirati, United Kingdom British, "
    "UK British, United States American, United States of America American, USA American, "
    "Wales Welsh"
)
_ADJECTIVES = {
    country.replace("|", ""): country.partition("|")[0] + ending
    for ending, countries in _REGULAR.items()
    for country in countries.split(", ")
}
_ADJECTIVES |= {entry.rpartition(" ")[0]: entry.split()[-1] for entry in _IRREGULAR.split(", ")}
_ADJECTIVES["New Zealand"] = "New Zealand"


def nationality(country: str) -> str | None:
    return _ADJECTIVES.get(country.removeprefix("Kingdom of ").removeprefix("the "))


def is_nationality(word: str) -> bool:
    return word in _ADJECTIVES.values()
