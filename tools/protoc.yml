# An environment of its own, for protoc alone. What it writes needs the same release of the library, cmake/protobuf.cmake's.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libprotobuf=3.21.12
