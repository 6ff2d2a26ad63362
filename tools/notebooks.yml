# What the examples of docs/notebooks.md need. Nothing else does, so only their test installs it.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - matplotlib-base=3.11
  - parallel=20260922
  - python=3.13
