"""Running a program as an ordinary user would."""

import os

# Root may write to anything, until it gives up the capability that lets it.
BOUND_BY_PERMISSIONS = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
