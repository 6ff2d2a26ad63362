# An environment of its own: Emscripten's conda package pins binaryen 117, which cannot link at -O2.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binaryen=121
