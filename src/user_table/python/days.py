def days(text: str, day_first: bool = False, first_year: int = 1969) -> float:
    """Counts days as a spreadsheet does: from 30 December 1899, in UTC."""
    text = re.sub("(?i)GMT|UTC", "", text)  # dateutil would read GMT+1 as an hour behind.
    day_first = day_first and not text[:4].isdigit()
    moment = parser.parse(text, default=datetime(2000, 1, 1), dayfirst=day_first)
    if not re.search(r"\d{4}", text.split(":")[0]):
        moment = moment.replace(year=first_year + (moment.year - first_year) % 100)
    since = moment.replace(tzinfo=None) - datetime(1899, 12, 30)
    return (since - (moment.utcoffset() or timedelta())) / timedelta(days=1)
