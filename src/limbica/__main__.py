"""`python -m limbica`."""

from limbica.surfaces.entry.main import main

main()
