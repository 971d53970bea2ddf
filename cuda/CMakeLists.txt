add_library(topple_cuda STATIC no_cuda.cpp)
target_link_libraries(topple_cuda PUBLIC topple_engine)
