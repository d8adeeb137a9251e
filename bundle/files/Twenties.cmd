@echo off
rem A double click starts Twenties for a hall. Any arguments go to the twenties command instead.
setlocal DisableDelayedExpansion
set "TWENTIES_COMMAND=.\Twenties.cmd"
if not exist "%~dp0python\python.exe" goto zipped
if "%~1"=="" goto hall
"%~dp0python\python.exe" -I -m config %*
exit /b %errorlevel%

:hall
title Twenties
echo Starting Twenties. The first time takes a little longer.
"%~dp0python\python.exe" -I -m config serve --lan
if "%errorlevel%"=="0" exit /b 0
echo.
echo Twenties has stopped because of the problem above. "Read me.txt" has advice.
goto failed

:zipped
echo Twenties must be unzipped first. Right-click the zip file and choose Extract All.
echo Then double-click Twenties.cmd in the new folder.

:failed
pause
exit /b 1
