name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  without-devices:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libportaudio2 espeak-ng flite
      - if: runner.os == 'macOS'
        run: brew install espeak-ng flite
      - run: python -m pip install --editable ".[dev]"
      - name: Fetch the models
        run: |
          python -m voicehost models download parakeet
          python -m voicehost models download whisper
      - name: Run the tests # Windows skips those that need flite's speech
        run: python -m pytest -m "not real_time"
      - name: Speak with the system's own voice
        run: python -m pytest tests/speaking
