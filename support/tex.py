"""Users' text made safe for TeX, so that it is set as typed and never run."""

import unicodedata
from functools import lru_cache

_TEXT = {
    **{char: "\\" + char for char in "#%&"},
    "_": r"\textunderscore{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "$": r"\textup{\symbol{36}}", '"': r"\texttt{\symbol{34}}", "`": r"\texttt{\symbol{18}}",
    "-": "-{}", "'": "'{}", "[": "{[}", "]": "{]}", " ": "\\ ",
}  # fmt: skip
_MATH = {
    "\\": r"\backslash", "{": r"\{", "}": r"\}", "<": "<", ">": ">", "|": "|", "†": r"{}^\dagger",
    "∀": r"\forall", "∃": r"\exists", "→": r"\to", "↔": r"\leftrightarrow", "∧": r"\wedge",
    "∨": r"\vee", "¬": r"\neg", "⊢": r"\vdash", "·": r"\cdot", "⊗": r"\otimes", "⊕": r"\oplus",
    "×": r"\times", "−": "-", "≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "∘": r"\circ",
    "•": r"\bullet", "⟨": r"\langle", "⟩": r"\rangle", "∗": r"\ast", "⊤": r"\top", "⊥": r"\bot",
    "⇒": r"\Rightarrow", "←": r"\leftarrow", "∞": r"\infty", "′": "{}'", "◃": r"\triangleleft",
    "▹": r"\triangleright", "ʳ": "{}^r", "ˡ": "{}^l", "ς": r"\varsigma",
}  # fmt: skip
_MATH |= {
    letter: "\\" + (name.title() if letter.isupper() else name)
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"
    for name in [unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")]
}
# TeX has no commands for the Greek letters that look like Latin ones.
_MATH |= {"ο": "o"} | {
    greek: rf"\mathrm{{{latin}}}" for greek, latin in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX")
}
_MATH |= {
    letter: rf"\{accent}{{{_MATH[unicodedata.normalize('NFD', letter)[0]]}}}"
    for accent, letters in {"acute": "άέήίόύώΆΈΉΊΌΎΏ", "ddot": "ϊϋΪΫ"}.items()
    for letter in letters
}
# pdflatex's default font encoding lacks these, but it preloads T1. Unicode engines have them.
_SELECT_T1 = r"\ifdefined\Umathchar\else\fontencoding{T1}\selectfont\fi"
_T1 = {
    **{letter: rf"\k{{{unicodedata.normalize('NFD', letter)[0]}}}" for letter in "ąęįųǫĄĘĮŲǪ"},
    "þ": r"\th", "Þ": r"\TH", "ð": r"\dh", "Ð": r"\DH", "đ": r"\dj", "Đ": r"\DJ", "ŋ": r"\ng",
    "Ŋ": r"\NG", "«": r"\guillemetleft", "»": r"\guillemetright", "„": r"\quotedblbase",
}  # fmt: skip
# pdflatex sets these as they are: letters with one accent in Latin-1 and Extended-A, and signs.
_DIRECT = {
    *(
        char
        for char in map(chr, range(0xC0, 0x180))
        if len(unicodedata.normalize("NFD", char)) == 2
    ),
    *"ßæÆœŒøØłŁıșȘțȚ¡¿–—‘’“”…°±§¶©®£€µ÷½¼¾¹²³",
}
_ESCAPES = str.maketrans(
    dict.fromkeys(map(chr, [*range(32), 127]), "\\ ")
    | _TEXT
    | {char: f"{{{_SELECT_T1}{code}}}" for char, code in _T1.items()}
    | {char: rf"\ensuremath{{{code}}}" for char, code in _MATH.items()}
)


@lru_cache(maxsize=4096)
def escape_tex(text: str) -> str:
    """LaTeX that sets this text as it is typed, in text mode and with no package."""
    return unicodedata.normalize("NFC", text).translate(_ESCAPES)


def list_unsupported_characters(text: str) -> list[str]:
    """The distinct characters of `text` that pdflatex cannot set, even after `escape_tex`."""
    foreign = (char for char in text if not char.isascii() and char not in _DIRECT)
    return [char for char in dict.fromkeys(foreign) if ord(char) not in _ESCAPES]
