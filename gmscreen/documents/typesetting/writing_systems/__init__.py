"""Text that ReportLab can't set: joined and right-to-left scripts, and letters from the system's fonts."""
