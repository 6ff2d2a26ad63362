name: loopnest
channels:
  - conda-forge
  - nodefaults
dependencies:
  - ccache=4
  - clang-format=21.1
  - clang-tools=21.1
  - cli11=2.7
  - cmake=4.4
  - doctest=2.5
  - emscripten=4.0.9
  - font-ttf-ibm-plex-sans=1.1
  - font-ttf-noto-cjk=2.004
  - font-ttf-source-code-pro=2.038
  - fonttools=4.67
  - glfw=3.5
  - libpng=1.6
  - ninja=1.13
  - nlohmann_json=3.12
  - nodejs=26
  - shellcheck=0.11
  - libgl-devel
