# An environment of its own: Emscripten pins Clang 21, and clang-tidy 22 is several times faster because it skips the
# system's headers.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-22=22.1
  - clang-tools=22.1
