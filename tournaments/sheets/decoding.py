"""Bytes to text. Statistical detectors misread short lists of names, so this follows fixed steps."""

import codecs
import re

from tournaments.sheets import messages as say
from tournaments.sheets.source import SheetError, Source

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1257": "Baltic (Windows)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "cp949": "Korean (Windows)",
}
# UTF-32's mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
# What other code pages look like when read as Western Windows: symbols inside words, a capital
# after a small letter, a run of accented letters, or a piece of UTF-8.
_IMPLAUSIBLE = re.compile(
    r"[A-Za-z][‚ƒ„†‡ˆ‰‹˜›¡¢£¤¥¦§¨¬¯±³µ¶¸¹¼½¾¿÷\ufffd]|[‚ƒ†‡ˆ‰˜™¢£¤¥¦¨¬¯³¸¹¼¾\ufffd][a-z]{2}"
    r"|[a-z][“”•—…][a-z]|[a-z][ŠŒŽÀ-ÖØ-Þ]|Ÿ|[a-z]‘(?![a-zA-Z])|[À-ÿ]{4}|[ÂÃÅ][\xa1-\xbf]|\ufffd"
)


def decode(source: Source) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    if isinstance(source.content, str):
        text, encoding = source.content, "utf-8"
    else:
        encoding = source.options.encoding or _declared(source.content)
        if encoding:
            text = _decode_as(source.name, source.content, encoding)
        else:
            text, encoding = _work_out(source.name, source.content)
    _check_is_text(source.name, text)
    # DOS programs end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a"), encoding


def _declared(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    start = content[:1000]
    for offset, encoding in enumerate(("utf-16-be", "utf-16-le")):
        if start[offset::2].count(0) > len(start) / 4:
            return encoding
    return ""


def _decode_as(file: str, content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except LookupError:
        raise SheetError(file, say.UNKNOWN_ENCODING(), value=encoding, setting="encoding") from None
    except UnicodeError:
        raise SheetError(file, say.WRONG_ENCODING(encoding=encoding), setting="encoding") from None


def _work_out(file: str, content: bytes) -> tuple[str, str]:
    try:
        return content.decode("utf-8"), "utf-8"
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")
    _check_is_text(file, text)
    if odd := _IMPLAUSIBLE.search(text):
        before = f"{text[: odd.start()]}.".splitlines()
        raise SheetError(
            file,
            say.UNCLEAR_ENCODING(),
            row=len(before),
            value=before[-1][-20:-1] + text[odd.start() : odd.end() + 20].splitlines()[0],
            setting="encoding",
        )
    return text, "cp1252"


def _check_is_text(file: str, text: str) -> None:
    start = text[:200].lstrip("\ufeff \r\n").lower()
    advice = say.NOT_TEXT()
    if start.startswith(("%pdf", "{\\rtf", "<?xml", "<!doctype", "<html", "<table")):
        raise SheetError(file, advice)
    if control := _CONTROL.search(text):
        row = text.count("\n", 0, control.start()) + 1
        raise SheetError(file, say.CONTROL_CHARACTER(code=ord(control[0]), advice=advice), row=row)
