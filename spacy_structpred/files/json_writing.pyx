"""Write JSON as `json.dumps` does with ensure_ascii=False and allow_nan=False, but faster."""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH
from libc.math cimport isfinite, llround

import json

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)

cdef object encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
cdef list ESCAPES = [
    encode(chr(code)).removeprefix('"').removesuffix('"').encode() for code in range(128)
]


def json_of(value):
    return utf8_json_of(value).decode("utf-8", "surrogatepass")


cpdef bytes utf8_json_of(value):
    cdef JsonBuffer buffer = JsonBuffer.__new__(JsonBuffer)
    buffer.put(value)
    return buffer.take()


cdef class JsonBuffer:
    cdef int put(self, value) except -1:
        """Any other type than these is rare, and is left to Python's encoder."""
        kind = type(value)
        if kind is str:
            self.put_string(value)
        elif kind is int and -(2**62) < value < 2**62:
            self.put_integer(value)
        elif kind is float:
            self.put_float(value)
        elif value is None:
            self.utf8.append(b"null")
        elif kind is list or kind is tuple:
            put_items(self, value)
        elif kind is dict and has_string_keys(value):
            self.utf8.push_back(b"{")
            self.put_members(value)
            self.utf8.push_back(b"}")
        else:
            put_written(self, encode(value))
        return 0

    cdef int put_string(self, text) except -1:
        cdef bytes encoded
        if PyUnicode_IS_ASCII(text):
            return put_quoted(self, <char*>PyUnicode_DATA(text), PyUnicode_GET_LENGTH(text))
        encoded = text.encode("utf-8", "surrogatepass")
        return put_quoted(self, encoded, len(encoded))

    cdef int put_integer(self, long long number) except -1:
        cdef char digits[20]
        cdef int first = 20
        if number < 0:
            self.utf8.push_back(b"-")
            number = -number
        while number or first == 20:
            first -= 1
            digits[first] = c"0" + number % 10
            number //= 10
        self.utf8.append(digits + first, 20 - first)
        return 0

    cdef int put_float(self, double number) except -1:
        """Most are times in whole milliseconds, whose shortest digits need no search."""
        cdef long long thousandths = llround(number * 1000) if 0 < number < 1e9 else 0
        if not thousandths or thousandths / 1000.0 != number:
            return put_written(self, repr(number) if isfinite(number) else encode(number))
        self.put_integer(thousandths // 1000)
        self.utf8.push_back(b".")
        while True:
            thousandths %= 1000
            self.utf8.push_back(c"0" + thousandths // 100)
            thousandths *= 10
            if not thousandths % 1000:
                return 0

    cdef int put_members(self, dict members) except -1:
        """An object without its braces. Its keys must be strings."""
        cdef const char* separator = b""
        for name, value in members.items():
            self.utf8.append(separator)
            self.put_string(name)
            self.utf8.append(b": ")
            self.put(value)
            separator = b", "
        return 0

    cdef bytes take(self):
        """All that was put since the last call."""
        cdef bytes text = self.utf8
        self.utf8.clear()
        return text


cdef int put_quoted(JsonBuffer buffer, const char* text, Py_ssize_t size) except -1:
    cdef Py_ssize_t done = 0, i
    cdef unsigned char byte
    buffer.utf8.push_back(b'"')
    for i in range(size):
        byte = text[i]
        if byte < c" " or byte == c'"' or byte == c"\\":
            buffer.utf8.append(text + done, i - done)
            buffer.utf8.append(<char*>ESCAPES[byte])
            done = i + 1
    buffer.utf8.append(text + done, size - done)
    buffer.utf8.push_back(b'"')
    return 0


cdef int put_items(JsonBuffer buffer, items) except -1:
    cdef bint is_first = True
    buffer.utf8.push_back(b"[")
    for item in items:
        if not is_first:
            buffer.utf8.append(b", ", 2)
        buffer.put(item)
        is_first = False
    buffer.utf8.push_back(b"]")
    return 0


cdef int put_written(JsonBuffer buffer, str written) except -1:
    cdef bytes encoded = written.encode("utf-8", "surrogatepass")
    buffer.utf8.append(<char*>encoded, len(encoded))
    return 0


cdef bint has_string_keys(dict members) except -1:
    for name in members:
        if type(name) is not str:
            return False
    return True
