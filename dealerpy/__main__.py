import sys

from dealerpy.cli import main

sys.exit(main())
