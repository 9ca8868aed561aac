from mhmonitor.cli import main

main()
