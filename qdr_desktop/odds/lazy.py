"""numpy, imported at first use: it would add half again to the time that the window takes to start."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Array = NDArray[Any]
else:

    class _Numpy:
        # importlib's LazyLoader is not safe across threads before Python 3.12.
        def __getattr__(self, name: str) -> Any:
            import numpy

            value = getattr(numpy, name)
            setattr(self, name, value)
            return value

    np = _Numpy()
    Array = Any

__all__ = ["Array", "np"]
