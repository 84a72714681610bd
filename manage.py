#!/usr/bin/env python3
"""Django's command line for a checkout. An installed site has the same as `yooloo`."""

from yooloo_site.cli import main

if __name__ == "__main__":
    main()
