"""The two ladders: step dice from none to d12+d12, and difficulties from Easy upwards."""

from starkeeper.core.errors import invalid
from starkeeper.core.wording import quoted
from starkeeper.gen.serenity.v1.character_pb import Difficulty

TOP_STEP = 12
HIGHEST_RISK = 6
SIDES: tuple[tuple[int, ...], ...] = (
    (),
    *((sides,) for sides in range(2, 13, 2)),
    *((12, sides) for sides in range(2, 13, 2)),
)
NAMES = tuple("+".join(f"d{sides}" for sides in dice) or "none" for dice in SIDES)
_STEPS = {name: step for step, name in enumerate(NAMES)} | {"": 0, "d0": 0, "2d12": TOP_STEP}
_STEPS |= {str(sides): sides // 2 for sides in range(0, 13, 2)}  # People type 8 for d8.

EASY = 3
AVERAGE = 7
HARD = 11
LEVEL = 4
EXTRAORDINARY = 7
DIFFICULTIES = {name: EASY + LEVEL * (name - Difficulty.EASY) for name in Difficulty if name}


def read_step(die: str) -> int | None:
    if (step := _STEPS.get(die)) is not None:
        return step
    typed = "".join(die.lower().split()).split("+")
    parts = [part.removeprefix("1") if part.startswith("1d") else part for part in typed]
    return _STEPS.get("+".join(parts), _STEPS.get("+".join(reversed(parts))))


def step_of(die: str, field: str = "", *, lowest: int = 0) -> int:
    step = read_step(die)
    if step is None or step < lowest:
        message = f"{quoted(die)} is not a step die. Give d2, d4, d6, d8, d10, d12, or d12+d2 up to d12+d12."
        raise invalid("INVALID_FIELD", message, field)
    return step


def size_of(die: str) -> int:
    return 2 * step_of(die)
