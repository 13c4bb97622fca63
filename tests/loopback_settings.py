"""A real site's settings, except that it takes one loopback address for a public one."""

from notices import addresses
from tests.site_settings import *  # noqa: F403

addresses.is_public = lambda address: address == "127.0.0.1"
