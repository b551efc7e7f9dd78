"""What every dock and dialog is built on: the desk, panels, requests and the worker."""
