# Writes the bytes of INPUT to OUTPUT as the C++ function NAME.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
file(WRITE ${OUTPUT} "#include \"app/embedded.hpp\"
std::string_view loopnest::embedded::${NAME}() {
  static constexpr char bytes[] = \"${bytes}\";
  return {bytes, sizeof bytes - 1};
}
")
