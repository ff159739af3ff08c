"""`setattr` for a compiled class, which Python allows only through its C interface."""

from cpython.object cimport PyTypeObject
from cpython.type cimport PyType_Modified


def set_class_attribute(type cls, str name, value):
    (<dict>(<PyTypeObject*>cls).tp_dict)[name] = value
    PyType_Modified(cls)
