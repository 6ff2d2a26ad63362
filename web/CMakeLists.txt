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
set(lean --no-hinting --layout-features= --drop-tables+=meta,SVG,BASE,vhea,vmtx,GSUB,GPOS,GDEF)
find_program(PYFTSUBSET pyftsubset REQUIRED)
function(loopnest_font name file)
  find_file(${name}_FILE ${file} REQUIRED NO_CMAKE_FIND_ROOT_PATH HINTS $ENV{CONDA_PREFIX}/fonts)
  set(subset ${CMAKE_CURRENT_BINARY_DIR}/${name}.ttf)
  add_custom_command(OUTPUT ${subset} DEPENDS ${${name}_FILE} VERBATIM
    COMMAND ${PYFTSUBSET} ${${name}_FILE} --unicodes=${characters} ${lean} --output-file=${subset})
  loopnest_embed(loopnest_ui ${name} ${subset})
endfunction()

loopnest_font(sans_font IBMPlexSans-Regular.ttf)
loopnest_font(bold_font IBMPlexSans-SemiBold.ttf)
loopnest_font(mono_font SourceCodePro-Medium.ttf)

# Only the Chinese characters that the content uses. A browser draws any other with a system font; the desktop has no
# such way, so its font holds all of GB 2312.
file(GLOB content CONFIGURE_DEPENDS content/zh/*.json content/lessons/*.json)
set(common "")
if(NOT EMSCRIPTEN)
  set(common ${CMAKE_CURRENT_BINARY_DIR}/gb2312.txt)
  find_program(PYTHON python3 REQUIRED)
  add_custom_command(OUTPUT ${common} VERBATIM COMMAND ${PYTHON} -c
    "open('${common}', 'wb').write(bytes(b for r in range(176, 248) for c in range(161, 255) if (r, c) < (215, 250) or r > 215 for b in (r, c)).decode('gb2312').encode())")
endif()
find_program(FONTTOOLS fonttools REQUIRED)
find_file(CHINESE_FONT NotoSansCJKsc-VF.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH HINTS $ENV{CONDA_PREFIX}/fonts)
set(subset ${CMAKE_CURRENT_BINARY_DIR}/chinese_font.ttf)
list(APPEND content ${common})
list(TRANSFORM content PREPEND --text-file= OUTPUT_VARIABLE texts)
add_custom_command(OUTPUT ${subset} DEPENDS ${content} VERBATIM
  COMMAND ${PYFTSUBSET} ${CHINESE_FONT} ${texts} --unicodes=U+3001-3011,U+FF01-FF1F ${lean} --output-file=${subset}.variable
  COMMAND ${FONTTOOLS} varLib.instancer --quiet ${subset}.variable wght=400 --output ${subset})
loopnest_embed(loopnest_ui chinese_font ${subset})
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
