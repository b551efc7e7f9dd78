"""The window. This file imports nothing, so that the worker process and the launch checks need no Qt."""
