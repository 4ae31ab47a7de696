from kbp.cli import main

main()
