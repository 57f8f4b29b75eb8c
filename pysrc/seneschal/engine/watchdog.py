"""What Python tells the page that watches it. In the browser the Worker replaces this module with its own."""


def running(label: str) -> None:
    """Name what is to blame if the call is stopped for taking too long."""


def logged(error: Exception) -> str:
    """Put a traceback in the console, and give its cause in one line."""
    return f"{type(error).__name__}: {error}"
