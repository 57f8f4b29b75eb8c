"""The words that everyone at the table sees in a piece of Foundry's HTML."""

# Foundry's server stores sanitised HTML, in which other characters stand for themselves.
ENTITIES = {
    "amp": "&",
    "lt": "<",
    "gt": ">",
    "quot": '"',
    "apos": "'",
    "nbsp": " ",
    "ndash": "–",
    "mdash": "—",
    "minus": "−",
    "times": "×",
    "rsquo": "’",
}
LONGEST_ENTITY = len("#x10FFFF")
INLINE_TAGS = ("a", "b", "code", "em", "i", "mark", "s", "small", "strong", "sub", "sup", "u")
EMPTY_TAGS = ("br", "hr", "img", "input")
UNSEEN_TAGS = ("script", "style", "template")
UNSEEN_CLASSES = ("secret", "hidden", "gm-only")
LONGEST_HTML = 20_000


def plain_text(html: str) -> str:
    """Drop the markup, and whatever it shows only to the GM, such as a target's armour class."""
    first, *pieces = html[:LONGEST_HTML].split("<")
    words = [first]
    unseen_tag, depth = "", 0
    for piece in pieces:
        tag, closed, text = piece.partition(">")
        if not (tag[:1].isalpha() or tag[:1] in ("/", "!")):
            text = "<" + piece  # As in "roll < 5".
        elif closed:
            name = (tag.replace("/", " ").lower().split() or [""])[0]
            if depth and name == unseen_tag:
                depth += -1 if tag[0] == "/" else 1
            elif not depth and name not in EMPTY_TAGS and _is_unseen(name, tag):
                unseen_tag, depth = name, 1
            if name not in INLINE_TAGS:
                text = " " + text
        if not depth:
            words.append(text)
    return " ".join(_unescape("".join(words)).split())


def _is_unseen(name: str, tag: str) -> bool:
    if name in UNSEEN_TAGS:
        return True
    # Even pieces name an attribute, and odd ones are its value.
    pieces = tag.lower().replace("'", '"').split('"')
    for index in range(0, len(pieces), 2):
        attributes = pieces[index].replace("=", " ").split()
        value = pieces[index + 1] if index + 1 < len(pieces) else ""
        if "hidden" in attributes:
            return True
        if attributes[-1:] == ["class"] and any(word in UNSEEN_CLASSES for word in value.split()):
            return True
        if attributes[-1:] == ["data-visibility"] and value != "all":
            return True
    return False


def _unescape(text: str) -> str:
    first, *pieces = text.split("&")
    characters = [first]
    for piece in pieces:
        name, ended, rest = piece.partition(";")
        character = _entity(name) if ended and len(name) <= LONGEST_ENTITY else ""
        characters.append(character + rest if character else "&" + piece)
    return "".join(characters)


def _entity(name: str) -> str:
    if not name.startswith("#"):
        return next((character for known, character in ENTITIES.items() if known == name), "")
    digits, base = (name[2:], 16) if name[1:2] in ("x", "X") else (name[1:], 10)
    if not digits or digits.lower().strip("0123456789abcdef"[:base]):
        return ""
    code = int(digits, base)
    return chr(code) if 0 < code < 0xD800 or 0xDFFF < code <= 0x10FFFF else ""
