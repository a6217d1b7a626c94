import pytest

from anthe.formats.spoken import spoken_code, spoken_math


@pytest.mark.parametrize(
    ("tex", "spoken"),
    [
        (r"m \times k", "m"),
        ("(n+1)", "n"),
        ("NP", "N"),
        (r"\left(\varepsilon, \delta\right)", "epsilon"),
        (r"\Omega(n)", "omega"),
        (r"\mathcal{L}_2", "L"),
        (r"\mathrm{SU}(2)", "SU"),
        (r"\log n", "log"),
        (r"8\times 8", "8"),
        ("11{,}000", "11,000"),
        *((unsure, None) for unsure in (r"\frac{1}{8}", r"\hat{x}", "-1", "|x|", "Re", "loss", "")),
    ],
)
def test_math(tex, spoken):
    assert spoken_math(tex) == spoken


@pytest.mark.parametrize(
    ("code", "spoken"),
    [
        ("int", "int"),
        ("os.path(x)", "os.path"),
        ("--all", None),
        ("__init__", None),
        (".env", None),
    ],
)
def test_code(code, spoken):
    assert spoken_code(code) == spoken
