def days(column: pd.Series, day_first: bool = False) -> pd.Series:
    """Counts days as a spreadsheet does."""
    year_first = column.str.match(r"\d{4}", na=False)
    usual = pd.to_datetime(column.where(year_first), format="mixed", utc=True)
    other = pd.to_datetime(column.mask(year_first), format="mixed", utc=True, dayfirst=day_first)
    origin, day = pd.Timestamp("1899-12-30", tz="UTC"), pd.Timedelta(days=1)
    return ((usual - origin) / day).fillna((other - origin) / day)
