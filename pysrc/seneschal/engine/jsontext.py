"""JSON as text. In the browser the build replaces this module with one on the browser's own JSON."""

import json
from typing import Any


def loads(text: str) -> Any:
    return json.loads(text)


def dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
