def surplus(totals, licences):
    return set()
