"""Why a value was given, and why a right one was not."""
