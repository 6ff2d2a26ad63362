add_library(loopnest_app STATIC)
loopnest_sources(loopnest_app app AS_ONE)
target_include_directories(loopnest_app PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(loopnest_app PUBLIC loopnest::core)

# Makes a header from its template, in which a line with @page@ stands for one for each page's folder.
function(loopnest_page_folders header)
  file(GLOB states CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/app app/*/state.hpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header}.in)
  file(READ ${header}.in text)
  while(text MATCHES "[^\n]*@page@[^\n]*\n")
    set(line "${CMAKE_MATCH_0}")
    set(lines "")
    foreach(state ${states})
      string(REGEX MATCH "^(.)([^/]*)" page ${state})
      string(TOUPPER ${CMAKE_MATCH_1} Page)
      string(APPEND Page ${CMAKE_MATCH_2})
      string(CONFIGURE "${line}" filled @ONLY)
      string(APPEND lines "${filled}")
    endforeach()
    string(REPLACE "${line}" "${lines}" text "${text}")
  endwhile()
  file(CONFIGURE OUTPUT ${header} CONTENT "${text}" @ONLY)
endfunction()

loopnest_page_folders(app/page_folders.hpp)
loopnest_page_folders(ui/page_folders.hpp)

# Compiles a file into a library as `std::string_view loopnest::embedded::NAME()`, which app/embedded.hpp declares.
function(loopnest_embed target name file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
  add_custom_command(OUTPUT ${source} DEPENDS ${file} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${file} -DOUTPUT=${source} -P ${script})
  target_sources(${target} PRIVATE ${source})
endfunction()

# Joins the files of content/LANGUAGE into one JSON list.
function(loopnest_texts output language)
  file(GLOB files CONFIGURE_DEPENDS content/${language}/*.json)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/join.cmake)
  add_custom_command(OUTPUT ${output} DEPENDS ${files} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${output} -P ${script})
endfunction()

loopnest_texts(${CMAKE_CURRENT_BINARY_DIR}/en.json en)
loopnest_embed(loopnest_app english ${CMAKE_CURRENT_BINARY_DIR}/en.json)

# The command checks lessons as the page does, which needs no display.
if(NOT EMSCRIPTEN)
  add_library(loopnest_command OBJECT)
  loopnest_sources(loopnest_command command)
  target_link_libraries(loopnest_command PUBLIC loopnest_app)
  target_link_libraries(loopnest PRIVATE loopnest_command)
endif()

if(NOT LOOPNEST_EXPLORER)
  return()
endif()

add_library(loopnest_ui STATIC)
loopnest_sources(loopnest_ui ui)
target_link_libraries(loopnest_ui PUBLIC loopnest_app imgui)

# The page's code is most of the download, and little of a frame's time.
if(EMSCRIPTEN)
  loopnest_optimize(loopnest_app -Oz)
  loopnest_optimize(loopnest_ui -Oz)
endif()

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

find_program(FONTTOOLS fonttools REQUIRED)
find_file(CHINESE_FONT NotoSansCJKsc-VF.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH HINTS $ENV{CONDA_PREFIX}/fonts)
# One weight of the characters in the files that follow.
function(loopnest_chinese_font output weight)
  cmake_path(GET output STEM name)
  set(variable ${CMAKE_CURRENT_BINARY_DIR}/${name}.variable)
  list(TRANSFORM ARGN PREPEND --text-file= OUTPUT_VARIABLE texts)
  add_custom_command(OUTPUT ${output} DEPENDS ${ARGN} VERBATIM
    COMMAND ${PYFTSUBSET} ${CHINESE_FONT} ${texts} ${lean} --output-file=${variable}
    COMMAND ${FONTTOOLS} varLib.instancer --quiet ${variable} wght=${weight} --output ${output})
endfunction()

file(CONFIGURE OUTPUT switch.txt CONTENT "切换到中文")
loopnest_chinese_font(${CMAKE_CURRENT_BINARY_DIR}/switch_font.ttf 500 ${CMAKE_CURRENT_BINARY_DIR}/switch.txt)
loopnest_embed(loopnest_ui switch_font ${CMAKE_CURRENT_BINARY_DIR}/switch_font.ttf)

# Chinese lies beside the explorer, with only the characters that the content uses. A browser draws any other with a
# system font; the desktop has no such way, so its regular font holds all of GB 2312.
file(GLOB content CONFIGURE_DEPENDS content/zh/*.json content/lessons/*.json)
set(common "")
if(EMSCRIPTEN)
  set(languages ${LOOPNEST_SITE_DIR}/languages)
else()
  set(languages ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/languages)
  set(common ${CMAKE_CURRENT_BINARY_DIR}/gb2312.txt)
  find_program(PYTHON python3 REQUIRED)
  add_custom_command(OUTPUT ${common} VERBATIM COMMAND ${PYTHON} -c
    "open('${common}', 'wb').write(bytes(b for r in (161, 163, *range(176, 248)) for c in range(161, 255) if (r, c) < (215, 250) or r > 215 for b in (r, c)).decode('gb2312').encode())")
endif()
loopnest_texts(${languages}/zh.json zh)
loopnest_chinese_font(${languages}/zh-regular.ttf 400 ${content} ${common})
loopnest_chinese_font(${languages}/zh-bold.ttf 600 ${content})
add_custom_target(languages DEPENDS ${languages}/zh.json ${languages}/zh-regular.ttf ${languages}/zh-bold.ttf)
# So that the panels' tests find them, from the project's root.
cmake_path(GET languages PARENT_PATH beside)
cmake_path(RELATIVE_PATH beside BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
set(LOOPNEST_BESIDE ${beside} PARENT_SCOPE)
