#!/usr/bin/env python
from mhmonitor.cli import main

if __name__ == "__main__":
    main()
