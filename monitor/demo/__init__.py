"""A fictional news day. Its outlets, places and events are invented, and its text is model-written."""
