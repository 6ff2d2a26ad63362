loopnest_sources(app_sources app)
add_library(loopnest_app STATIC ${app_sources})
target_include_directories(loopnest_app PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(loopnest_app PUBLIC loopnest::core)

loopnest_sources(ui_sources ui)
add_library(loopnest_ui STATIC ${ui_sources})
target_link_libraries(loopnest_ui PUBLIC loopnest_app imgui)

# Compiles a file into a library as `std::string_view loopnest::embedded::NAME()`, which app/embedded.hpp declares.
function(loopnest_embed target name file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
  add_custom_command(OUTPUT ${source} DEPENDS ${file} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${file} -DOUTPUT=${source} -P ${script})
  target_sources(${target} PRIVATE ${source})
endfunction()

# Latin-1, Greek, punctuation, arrows and a little mathematics.
set(characters U+20-7E,U+A0-FF,U+391-3C9,U+2013-2026,U+2190-2193,U+2212,U+221E,U+2248,U+2264,U+2265,U+2713)
find_program(PYFTSUBSET pyftsubset REQUIRED)
function(loopnest_font name file)
  find_file(${name}_FILE ${file} REQUIRED NO_CMAKE_FIND_ROOT_PATH HINTS $ENV{CONDA_PREFIX}/fonts)
  set(subset ${CMAKE_CURRENT_BINARY_DIR}/${name}.ttf)
  add_custom_command(OUTPUT ${subset} DEPENDS ${${name}_FILE} VERBATIM
    COMMAND ${PYFTSUBSET} ${${name}_FILE} --unicodes=${characters} --no-hinting --layout-features=
            --drop-tables+=meta,SVG --output-file=${subset})
  loopnest_embed(loopnest_ui ${name} ${subset})
endfunction()

loopnest_font(sans_font IBMPlexSans-Regular.ttf)
loopnest_font(bold_font IBMPlexSans-SemiBold.ttf)
loopnest_font(mono_font SourceCodePro-Medium.ttf)
# Compiles in the files of content/FOLDER, as one JSON list.
function(loopnest_language name folder)
  file(GLOB files CONFIGURE_DEPENDS content/${folder}/*.json)
  set(joined ${CMAKE_CURRENT_BINARY_DIR}/${folder}.json)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/join.cmake)
  add_custom_command(OUTPUT ${joined} DEPENDS ${files} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${joined} -P ${script})
  loopnest_embed(loopnest_app ${name} ${joined})
endfunction()

loopnest_language(english en)
loopnest_language(chinese zh)
