import numpy as np

HINT: np.dtype[np.void]
LOGIT: int
LARGEST_LEAD: int
