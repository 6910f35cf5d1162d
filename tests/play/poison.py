"""Text that must never reach a screen or a log. Each has three bytes, to overwrite in place."""

POISONS = (
    b"\x1b#8",  # an escape sequence that naval itself never writes
    b"\xc2\x9bJ",  # the same by a C1 control
    b"\x9b2J",  # and by its bare byte
    b"\0~~",
    b"\n~~",
    b"\x7f~~",
    b"\xc0\x9b~",  # an overlong escape
    b"\xed\xa0\x80",  # a surrogate
    b"~\xe2\x82",  # a character cut short
    "\u202e".encode(),  # right-to-left override
    "\u2066".encode(),  # left-to-right isolate
    "\u2028".encode(),  # line separator
)
