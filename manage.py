#!/usr/bin/env python
"""Django's management commands. An installed copy has the same thing as `ohhell`."""

from ohhell_site.cli import main

if __name__ == "__main__":
    main()
