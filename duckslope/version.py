__version__ = "0.2.0"

# Raised whenever a release changes what a model file holds.
FORMAT_VERSION = 2
