__version__ = "0.1.0"

# Raised whenever a release changes what a model file holds.
FORMAT_VERSION = 1
