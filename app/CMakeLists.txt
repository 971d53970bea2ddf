find_package(CLI11 REQUIRED)
find_package(reproc++ REQUIRED)

# All of the program but its entry point, so that tests can link it.
file(GLOB sources CONFIGURE_DEPENDS tell.cpp commands/*.cpp)
add_library(topple_app STATIC ${sources})
target_link_libraries(topple_app PUBLIC topple_cuda PRIVATE CLI11::CLI11 reproc++)
set_property(SOURCE commands/command_line.cpp commands/doctor.cpp
  PROPERTY COMPILE_DEFINITIONS TOPPLE_VERSION="${PROJECT_VERSION}")
find_program(TOPPLE_FFMPEG ffmpeg)
set_property(SOURCE capture/ffmpeg.cpp PROPERTY COMPILE_DEFINITIONS TOPPLE_BUILD_FFMPEG="${TOPPLE_FFMPEG}")
# Optimising the parser of arguments would double its time to compile, for nothing.
set_property(SOURCE commands/command_line.cpp PROPERTY COMPILE_OPTIONS -O1)
include(${CMAKE_CURRENT_SOURCE_DIR}/sandbox.cmake OPTIONAL)

add_executable(topple main.cpp processor_check.c)
target_link_libraries(topple PRIVATE topple_app)
set_property(SOURCE processor_check.c PROPERTY COMPILE_OPTIONS -march=x86-64)

include(GNUInstallDirs)
install(TARGETS topple)
install(FILES ../assets/topple.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ../assets/topple.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)
