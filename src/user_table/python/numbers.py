def numbers(column: pd.Series, decimal: str = ".", unit: str = "") -> pd.Series:
    """Reads numbers that have a unit, thousands marks or an accountant's minus."""
    thousands = "," if decimal == "." else "."
    text = column.str.replace(unit, "").str.normalize("NFKC").str.replace("[−–]", "-", regex=True)
    text = text.str.replace(rf"[\s'’{thousands}]", "", regex=True).str.replace(decimal, ".")
    text = text.str.replace(r"^\((.*)\)$|^(.*)-$", r"-\1\2", regex=True)
    return (text + "e-2" if unit == "%" else text).astype(float)
