file(GLOB sources CONFIGURE_DEPENDS commands/*.cpp)
add_library(topple_app STATIC ${sources})
target_link_libraries(topple_app PUBLIC topple_cuda)
include(${CMAKE_CURRENT_SOURCE_DIR}/sandbox.cmake OPTIONAL)
