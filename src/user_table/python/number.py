def number(text: str, decimal: str = ".", unit: str = "") -> float:
    """Reads a number that has a unit, thousands marks or an accountant's minus."""
    thousands = "," if decimal == "." else "."
    text = re.sub(rf"[\s'’{thousands}]", "", normalize("NFKC", text.replace(unit, "")))
    text = re.sub("[−–]", "-", text.replace(decimal, "."))
    text = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", text)
    return float(text + "e-2" if unit == "%" else text)
