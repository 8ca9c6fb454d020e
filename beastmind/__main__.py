from beastmind.cli.app import main

main()
