@echo off
rem Sets up whatever is missing and starts a game, from PowerShell or cmd. Arguments go to `voicehost play`.
setlocal
set PYTHON=
call :try py -3.14
call :try py -3.13
call :try py -3.12
call :try py -3.11
call :try python
if not defined PYTHON goto missing
%PYTHON% "%~dp0environment.py" play %*
exit /b %errorlevel%

:try
if defined PYTHON exit /b
rem Or Python's install manager would fetch the version that is asked for.
set PYTHON_MANAGER_AUTOMATIC_INSTALL=false
%* "%~dp0environment.py" suits >nul 2>nul <nul
if "%errorlevel%"=="0" set PYTHON=%*
exit /b

:missing
echo voicehost needs 64-bit Python 3.11 to 3.14, for x64 on an ARM laptop too. Install it with 1>&2
echo     winget install --id Python.Python.3.13 --architecture x64 1>&2
echo and run this again in a new terminal. 1>&2
exit /b 2
