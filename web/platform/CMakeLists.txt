if(EMSCRIPTEN)
  add_executable(loopnest-ui window.cpp)
  loopnest_sources(loopnest-ui browser)
  target_link_libraries(loopnest-ui PRIVATE loopnest_ui imgui_backends)
  loopnest_optimize(loopnest-ui -Oz)
  target_link_options(loopnest-ui PRIVATE $<$<CONFIG:Release>:-Oz>)
  # input.mjs chooses the events that GLFW hears.
  target_link_options(loopnest-ui PRIVATE -sEXPORTED_RUNTIME_METHODS=GLFW -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0)
  loopnest_site_module(loopnest-ui web)

  loopnest_site_file(${PROJECT_SOURCE_DIR}/shell.html index.html)
  file(GLOB files CONFIGURE_DEPENDS browser/*.mjs browser/*.css browser/*.svg)
  foreach(file ${files})
    cmake_path(GET file FILENAME name)
    loopnest_site_file(${file} ${name})
  endforeach()

  set(content ${PROJECT_SOURCE_DIR}/web/content)
  file(GLOB_RECURSE lessons CONFIGURE_DEPENDS RELATIVE ${content} ${content}/lessons/*)
  foreach(name ${lessons})
    loopnest_site_file(${content}/${name} ${name})
  endforeach()
  add_dependencies(site languages)

  loopnest_site_file(${PROJECT_SOURCE_DIR}/docs/notes.html notes.html)

  # Not part of `site`: it needs esbuild, and takes a while.
  find_program(NODE node REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  add_custom_target(offline ALL COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/tools/offline.mjs ${LOOPNEST_SITE_DIR} VERBATIM)
  add_dependencies(offline site)
else()
  find_package(PNG REQUIRED)
  find_package(Threads REQUIRED)
  add_executable(loopnest-desktop window.cpp)
  loopnest_sources(loopnest-desktop desktop)
  target_link_libraries(loopnest-desktop PRIVATE loopnest_ui loopnest::core imgui_backends PNG::PNG Threads::Threads)

  # Under ./dev the C++ runtime is conda's, which the native archive must do without.
  if(LINUX AND DEFINED ENV{LOOPNEST_SOURCES})
    foreach(program loopnest loopnest-desktop)
      target_link_options(${program} PRIVATE -static-libstdc++ -static-libgcc -Wl,--strip-debug)
    endforeach()
  endif()

  add_custom_target(desktop-lessons VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy_directory_if_different ${PROJECT_SOURCE_DIR}/web/content/lessons
            ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/lessons)
  add_dependencies(loopnest-desktop desktop-lessons languages)
endif()
