find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS engine/*.cpp cuda/*.cpp)
add_executable(engine_tests ${sources})
target_link_libraries(engine_tests PRIVATE topple_cuda GTest::gmock GTest::gtest_main)
gtest_discover_tests(engine_tests DISCOVERY_MODE PRE_TEST)
