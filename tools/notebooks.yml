# What the examples of docs/notebooks.md need. Only their test uses it.
# Under Perl 5.44, the jobs of `parallel --pipe` print "free(): invalid pointer".
channels:
  - conda-forge
  - nodefaults
dependencies:
  - matplotlib-base=3.11
  - parallel=20260922
  - perl=5.32
  - python=3.13
