"""A TypedDict for the result of every operation, and a Literal for every choice.

Results are plain dicts, with the same fields over MCP, REST, `limbica call` and Python.
"""

# Operations import these under TYPE_CHECKING only, because building the classes would slow every
# command. They are typing_extensions' TypedDicts, which pydantic needs on Python 3.11.
from limbica.domain.choices import *
from limbica.types.base import *
from limbica.types.briefing import *
from limbica.types.conversations import *
from limbica.types.distiller import *
from limbica.types.forgetting import *
from limbica.types.guard import *
from limbica.types.history import *
from limbica.types.intake import *
from limbica.types.maintenance import *
from limbica.types.memories import *
from limbica.types.mood import *
from limbica.types.notes import *
from limbica.types.portable import *
from limbica.types.portal import *
from limbica.types.profile import *
from limbica.types.projects import *
from limbica.types.reminders import *
from limbica.types.search import *
from limbica.types.traces import *
