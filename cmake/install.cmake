# The command, and loopnest::core for find_package(loopnest). Headers and libraries go into folders named loopnest, so
# that its copies of isl and the others never stand in for the system's.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/loopnest)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/loopnest)
set(data ${CMAKE_INSTALL_DATADIR}/loopnest)

set(folders base document model catalog search study npu formats transform api report)
foreach(folder ${folders} core)
  set_target_properties(loopnest_${folder} PROPERTIES EXPORT_NAME ${folder})
  install(TARGETS loopnest_${folder} EXPORT loopnest ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/loopnest
    INCLUDES DESTINATION ${headers})
endforeach()
install(TARGETS loopnest isl libcsv libinih yaml-cpp onnx protobuf nlohmann_json EXPORT loopnest
  ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/loopnest)
install(DIRECTORY ${folders} DESTINATION ${headers} FILES_MATCHING PATTERN *.hpp REGEX npu/chips EXCLUDE)
# Its version is part of its types' names, so a program needs the very one that the core was built with.
install(DIRECTORY ${nlohmann_json_INCLUDE_DIR}/nlohmann DESTINATION ${headers})

install(EXPORT loopnest NAMESPACE loopnest:: FILE loopnest-targets.cmake DESTINATION ${package})
write_basic_package_version_file(loopnest-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/loopnest-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/loopnest-config-version.cmake
  DESTINATION ${package})

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/schema/request.schema.json DESTINATION ${data})
install(FILES ${isl_SOURCE_DIR}/LICENSE DESTINATION ${data}/licences RENAME isl.txt)
install(FILES ${libcsv_SOURCE_DIR}/COPYING.LESSER DESTINATION ${data}/licences RENAME libcsv.txt)
install(FILES ${libinih_SOURCE_DIR}/LICENSE.txt DESTINATION ${data}/licences RENAME inih.txt)
install(FILES ${yaml-cpp_SOURCE_DIR}/LICENSE DESTINATION ${data}/licences RENAME yaml-cpp.txt)
install(FILES ${onnx_SOURCE_DIR}/LICENSE DESTINATION ${data}/licences RENAME onnx.txt)
install(FILES ${protobuf_SOURCE_DIR}/LICENSE DESTINATION ${data}/licences RENAME protobuf.txt)
