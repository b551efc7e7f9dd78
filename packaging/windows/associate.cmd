@echo off
rem Opens .gmscreen files with this folder's gmscreen, for the current user.
reg add "HKCU\Software\Classes\.gmscreen" /ve /d "gmscreen.campaign" /f
reg add "HKCU\Software\Classes\gmscreen.campaign" /ve /d "gmscreen campaign" /f
reg add "HKCU\Software\Classes\gmscreen.campaign\DefaultIcon" /ve /d "\"%~dp0gmscreen-gui.exe\",0" /f
reg add "HKCU\Software\Classes\gmscreen.campaign\shell\open\command" /ve /d "\"%~dp0gmscreen-gui.exe\" \"%%1\"" /f
