"""Small steps that every part of a PDF takes."""

import zlib

from pydyf import PDF, Object, Stream


def added(pdf: PDF, part: Object) -> bytes:
    """Gives the reference to it."""
    pdf.add_object(part)
    return bytes(part.reference)


def deflated(data: bytes) -> bytes:
    """pydyf would try as hard as zlib can, which takes several times as long for little gain."""
    return zlib.compress(data, level=2)


def deflated_stream(data: bytes, **about: object) -> Stream:
    """Of what `deflated` gave."""
    return Stream([data], {"Filter": "/FlateDecode", **about})
