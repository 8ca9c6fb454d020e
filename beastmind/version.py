"""The version, which the package and what it writes both give."""

VERSION = "0.2.0"
