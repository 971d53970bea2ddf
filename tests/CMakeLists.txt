find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(reproc++ REQUIRED)
include(GoogleTest)

set(timeout 600)
if(TOPPLE_SANITIZE)
  set(timeout 6000)
endif()

# topple_tests(NAME LIBRARY PATTERN...) makes a test program of the files that match.
function(topple_tests name library)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${library} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT ${timeout})
endfunction()

topple_tests(engine_tests topple_cuda engine/*.cpp)
if(use_cuda)
  file(GLOB kernel_tests CONFIGURE_DEPENDS cuda/*.cu)
  target_sources(engine_tests PRIVATE ${kernel_tests})
  target_link_libraries(engine_tests PRIVATE topple_kernel_options)
endif()

topple_tests(app_tests topple_app app/*.cpp scripts/*.cpp)
target_link_libraries(app_tests PRIVATE nlohmann_json::nlohmann_json reproc++)
target_compile_definitions(app_tests PRIVATE
  TOPPLE_PROGRAM="$<TARGET_FILE:topple>" TOPPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(app_tests topple)
