"""The one place that has the version. A checkout that was never installed can read it too."""

VERSION = "0.1.0"
