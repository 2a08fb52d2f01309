file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE gamecalc_core PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

file(GLOB end_to_end RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
     language/* expected/* commands/test_*.py
     ${PROJECT_SOURCE_DIR}/README*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(path ${end_to_end})
  string(REGEX REPLACE "^tests/" "" name ${path})
  add_test(NAME ${name} COMMAND ${PYTHON} tests/run ${path} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "GAMECALC=${PROJECT_BINARY_DIR}/gamecalc;GAMECALC_SANITIZED=${GAMECALC_SANITIZE}")
endforeach()

add_subdirectory(fuzz)
