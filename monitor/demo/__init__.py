"""A fictional news day to watch. Its outlets, places and events are invented, and its text is model-written."""
