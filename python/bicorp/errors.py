"""What bicorp raises and warns of. Each message names the cause and the remedy."""


class BicorpError(Exception):
    """The base of all errors here."""


class OptionError(BicorpError, ValueError):
    """An option is unknown, or has a value that it cannot take."""


class KeywordError(OptionError, TypeError):
    """A function has no such keyword."""


class InputError(BicorpError, ValueError):
    """A corpus, dictionary or other input is malformed, empty or of no use for the work."""


class FileError(BicorpError, OSError):
    """A file cannot be read or written, or another run holds the output folder."""


class MissingFileError(FileError, FileNotFoundError):
    """An input does not exist."""


class DownloadError(BicorpError, OSError):
    """A dictionary or model that was asked for could not be fetched."""


class TooLargeError(BicorpError, MemoryError):
    """The work would not fit in the memory, or an input is past a stated limit."""


class BicorpWarning(UserWarning):
    """Something was skipped, or is a reason to doubt a result."""
