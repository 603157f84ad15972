"""`python -m limbica`."""

from limbica.surfaces.cli.main import main

main()
