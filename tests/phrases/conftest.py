import pytest
from shop_corpus import shop_pairs

import mountain


@pytest.fixture(scope="session")
def shops():
    return mountain.train(shop_pairs(0))
