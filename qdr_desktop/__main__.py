import sys

from qdr_desktop.app import main

sys.exit(main())
