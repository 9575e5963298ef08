"""The one error that the library raises."""


class LibraryError(ValueError):
    """A theorem, or a file of them, is malformed or cannot be found. The message says why."""
