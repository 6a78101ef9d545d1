import sys

from basic.cli.main import main

sys.exit(main())
