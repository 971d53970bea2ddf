if(NOT use_cuda)
  message(STATUS "Topple: building without CUDA")
  add_library(topple_cuda STATIC no_cuda.cpp)
  target_link_libraries(topple_cuda PUBLIC topple_engine)
  return()
endif()

# For every target with kernels. The arithmetic flags give the CPU's bits.
add_library(topple_kernel_options INTERFACE)
target_compile_features(topple_kernel_options INTERFACE cuda_std_20)
target_compile_options(topple_kernel_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CUDA>:-fmad=false;-prec-div=true;-prec-sqrt=true;-ftz=false>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;--expt-relaxed-constexpr;-lineinfo>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-ffp-contract=off,-Wall,-Wextra,-Wno-missing-field-initializers>"
  "$<$<AND:$<COMPILE_LANGUAGE:CUDA>,$<BOOL:${TOPPLE_WERROR}>>:--Werror=all-warnings>")
# The static runtime, and never libcuda, so that one program starts with or without a driver.
target_link_libraries(topple_kernel_options INTERFACE CUDA::cudart_static CUDA::nvtx3)

file(GLOB kernels CONFIGURE_DEPENDS kernels/*.cu)
add_library(topple_cuda STATIC backend.cpp device.cpp step_queue.cpp step_timer.cpp primitives.cu stamps.cu ${kernels})
target_link_libraries(topple_cuda PUBLIC topple_engine PRIVATE topple_kernel_options)
