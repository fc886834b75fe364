from wirework.cli import main

main()
