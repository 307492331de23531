@echo off
rem Double-click to play. The first run installs Dura Lex into the .venv folder beside this file.
setlocal
set "PYTHON=python"
where py >nul 2>nul && set "PYTHON=py -3"
%PYTHON% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if errorlevel 1 (
  echo Dura Lex needs Python 3.11 or later: https://www.python.org/downloads/
  pause
  exit /b 1
)
%PYTHON% "%~dp0scripts\bootstrap.py" play %*
if errorlevel 1 (
  pause
  exit /b 1
)
