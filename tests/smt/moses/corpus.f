rain monday
rain friday
sun monday
sun - friday
snow friday -
rain heavy monday
snow heavy
wind sun
