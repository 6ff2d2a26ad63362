if(NOT EMSCRIPTEN)
  return()
endif()

add_custom_target(site ALL)

# Copies a file into the site whenever it changes.
function(loopnest_site_file source name)
  add_custom_command(OUTPUT ${LOOPNEST_SITE_DIR}/${name} DEPENDS ${source}
    COMMAND ${CMAKE_COMMAND} -E copy ${source} ${LOOPNEST_SITE_DIR}/${name} VERBATIM)
  string(REPLACE "/" "-" target site-${name})
  add_custom_target(${target} DEPENDS ${LOOPNEST_SITE_DIR}/${name})
  add_dependencies(site ${target})
endfunction()

find_program(WASM_OPT wasm-opt REQUIRED NO_CMAKE_FIND_ROOT_PATH HINTS ${EMSCRIPTEN_ROOT_PATH}/../bin)

# Links a program as an ES module of the site. It evaluates no text as code, so a strict CSP allows it.
function(loopnest_site_module target environments)
  set_target_properties(${target} PROPERTIES SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${LOOPNEST_SITE_DIR})
  target_link_libraries(${target} PRIVATE embind)
  target_link_options(${target} PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=${environments}
    -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT)
  # An engine optimises a whole function at a time, so small ones get fast sooner. They also compress better, and more
  # so once like stands beside like, which takes their names.
  target_link_options(${target} PRIVATE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40
    --profiling-funcs)
  set(features exception-handling simd bulk-memory nontrapping-float-to-int sign-ext
    mutable-globals multivalue reference-types)
  list(TRANSFORM features PREPEND --enable-)
  set(wasm ${LOOPNEST_SITE_DIR}/${target}.wasm)
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND ${WASM_OPT} ${features} --reorder-functions-by-name --strip-debug ${wasm} -o ${wasm})
  add_dependencies(site ${target})
endfunction()

function(loopnest_task_module name tasks)
  add_executable(loopnest-${name} bindings.cpp ${ARGN})
  target_compile_definitions(loopnest-${name} PRIVATE LOOPNEST_MODULE_TASKS=${tasks})
  target_link_libraries(loopnest-${name} PRIVATE loopnest::core)
  loopnest_site_module(loopnest-${name} web,worker,node)
endfunction()

loopnest_task_module(core core_tasks)
loopnest_task_module(files file_tasks)
loopnest_task_module(npu npu_tasks)
loopnest_task_module(onnx onnx_tasks outline.cpp)
loopnest_task_module(study study_tasks)
loopnest_task_module(transform transform_tasks)

foreach(name import-module.mjs loopnest.mjs modules.mjs runner.mjs worker.mjs)
  loopnest_site_file(${CMAKE_CURRENT_SOURCE_DIR}/${name} ${name})
endforeach()
