"""Calls to Windows, through pywin32 and psutil, which are installed only there."""
